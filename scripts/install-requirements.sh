#!/bin/sh
# Makes sure that the named groups of requirements.txt are on this machine.
# Usage: install-requirements.sh GROUP...
#
# It installs only with apt, only after saying what, and never with NO_INSTALL=1. In every other
# case it prints the command for this system and fails.
set -eu

list=$(dirname "$0")/requirements.txt
groups=" $* "
# Debian keeps pgn-extract there.
PATH=$PATH:/usr/games

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

wanted_rows() {
    while read -r need group rest; do
        case $groups in *" $group "*) echo "$need $group $rest" ;; esac
    done <"$list"
}

# Whether one of the files $1, with | between them, is among the paths $2.
is_among() {
    files="$1|"
    while [ -n "$files" ]; do
        case $2 in *"/${files%%|*}"*) return 0 ;; esac
        files=${files#*|}
    done
    return 1
}

# kpsewhich is asked for all files at once, since make runs this before every build.
missing_rows() {
    rows=$(wanted_rows)
    found=$(echo "$rows" | awk '$1 ~ /\./ { gsub(/\|/, " ", $1); print $1 }' | xargs kpsewhich 2>/dev/null || true)
    echo "$rows" | while read -r need rest; do
        case $need in
        *.*) if is_among "$need" "$found"; then continue; fi ;;
        *) if have "$need"; then continue; fi ;;
        esac
        echo "${need%%|*} $rest"
    done
}

# The distinct values of column $2 in the rows $1, on one line.
column() { echo "$1" | awk -v n="$2" 'NF && $n != "-" && !seen[$n]++ { gsub(",", " ", $n); printf "%s%s", gap, $n; gap = " " }'; }

# Prints the path of a TeX that the system's package manager did not install, if there is one.
foreign_tex() {
    for program in pdflatex tex kpsewhich; do
        path=$(command -v "$program") || continue
        real=$(readlink -f "$path" 2>/dev/null || echo "$path")
        dpkg -S "$real" >/dev/null 2>&1 || rpm -qf "$real" >/dev/null 2>&1 || echo "$path"
        return 0
    done
    for path in /usr/local/texlive/*/bin/*/tex /opt/texlive/*/bin/*/tex /Library/TeX/texbin/tex \
        "${HOME:-}"/texlive/*/bin/*/tex "${HOME:-}"/.TinyTeX/bin/*/tex; do
        if [ -x "$path" ]; then echo "$path" && return 0; fi
    done
}

# Names those of the rows $1 that neither TeX Live nor Homebrew offers.
unpackaged() {
    names=$(column "$(echo "$1" | awk '$4 == "-" && $5 == "-"')" 1)
    if [ -n "$names" ]; then echo "  install from its own website: $names"; fi
}

# Prints the commands that would install the rows $1 on this system.
system_commands() {
    if have apt-get; then
        echo "  sudo apt-get update && sudo apt-get install --no-install-recommends $(column "$1" 3)"
    elif have dnf; then
        echo "  sudo dnf install$(echo "$1" | awk '{ printf($1 ~ /\./ ? " \"tex(%s)\"" : " /usr/bin/%s", $1) }')"
    elif have brew; then
        if [ -n "$(column "$1" 4)" ]; then echo "  brew install --cask mactex-no-gui"; fi
        if [ -n "$(column "$1" 5)" ]; then echo "  brew install $(column "$1" 5)"; fi
        unpackaged "$1"
    else
        if [ -n "$(column "$1" 4)" ]; then
            echo "  install TeX Live (https://tug.org/texlive), then: tlmgr install $(column "$1" 4)"
        fi
        if [ -n "$(column "$1" 5)" ]; then echo "  install with your package manager: $(column "$1" 5)"; fi
        unpackaged "$1"
    fi
}

stop() {
    say "$1 To install what is missing, run:"
    say "$2"
    exit 1
}

missing=$(missing_rows)
[ -n "$missing" ] || exit 0
say "Missing: $(column "$missing" 1)"

tex=$(foreign_tex)
if [ -n "$tex" ] && [ -n "$(column "$missing" 4)" ]; then
    others=$(echo "$missing" | awk '$4 == "-"')
    stop "Your TeX, $tex, did not come from the system's packages, and a second one would conflict with it." "$(
        have tex || have pdflatex || echo "  export PATH=\"$(dirname "$tex"):\$PATH\""
        echo "  tlmgr install $(column "$missing" 4)"
        [ -z "$others" ] || system_commands "$others"
    )"
fi

commands=$(system_commands "$missing")
packages=$(column "$missing" 3)
case ${NO_INSTALL:-0} in 0 | "") ;; *) stop "NO_INSTALL is set." "$commands" ;; esac
have apt-get || stop "Only apt is used automatically." "$commands"

sudo=
if [ "$(id -u)" -ne 0 ]; then
    have sudo || stop "You are not root, and there is no sudo." "$commands"
    [ -t 0 ] || stop "There is no terminal to ask you on." "$commands"
    printf 'Install %s with sudo apt-get? [y/N] ' "$packages" >&2
    read -r answer || answer=
    case $answer in [yY] | [yY][eE][sS]) sudo=sudo ;; *) stop "Nothing was installed." "$commands" ;; esac
fi

say "Installing with apt-get: $packages"
log=${TMPDIR:-/tmp}/tabiya-install-$$.log
# The name can be guessed, so it must not be there already.
(umask 077 && set -C && : >"$log") || stop "The log $log cannot be made." "$commands"
say "  This can take some minutes; apt's output is in $log"
say "  [1/2] updating the lists of packages"
# One unreachable source should not stop an install from the others.
$sudo apt-get update >>"$log" 2>&1 || true
say "  [2/2] downloading and installing"
# shellcheck disable=SC2086 # The package names are to be split.
if ! $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $packages >>"$log" 2>&1; then
    awk '{ line[NR] = $0 } END { for (n = NR > 40 ? NR - 39 : 1; n <= NR; n++) print line[n] }' "$log" >&2
    stop "apt-get failed; all of its output is in $log." "$commands"
fi

missing=$(missing_rows)
[ -z "$missing" ] || stop "Still missing after the install: $(column "$missing" 1)." "$(system_commands "$missing")"
