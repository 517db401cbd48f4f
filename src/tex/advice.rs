//! How TeX and its packages are installed on each system.

use std::collections::BTreeSet;

/// A row of `scripts/requirements.txt`.
pub(super) struct Requirement {
    pub need: &'static str,
    pub group: &'static str,
    pub apt: &'static str,
    pub tlmgr: &'static str,
    pub brew: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum System {
    Linux,
    Mac,
    Windows,
}

const MIKTEX: &str = "MiKTeX fetches what is missing by itself, if MiKTeX Console allows it to";

impl System {
    pub const THIS: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Mac
    } else {
        Self::Linux
    };

    /// How to add these to a TeX that is there.
    pub fn install(self, rows: &[Requirement]) -> String {
        let way = |installer: &str, owner: &str, column: fn(&Requirement) -> &'static str| {
            let names = rows.iter().flat_map(|row| column(row).split(','));
            let names = Vec::from_iter(BTreeSet::from_iter(names.filter(|name| *name != "-")));
            (!names.is_empty())
                .then(|| format!("`{installer} install {}` ({owner})", names.join(" ")))
        };
        let apt = way("sudo apt-get", "Debian, Ubuntu", |row| row.apt);
        let tlmgr = way("tlmgr", "TeX Live", |row| row.tlmgr);
        let brew = way("brew", "Homebrew", |row| row.brew);
        let ways = match (self, tlmgr) {
            (Self::Linux, tlmgr) => [apt, tlmgr],
            (Self::Mac, tlmgr) => [tlmgr, brew],
            (Self::Windows, Some(tlmgr)) => return format!("install it with {tlmgr}; {MIKTEX}"),
            // On Windows, the programs that are not TeX's own come with it.
            (Self::Windows, None) => return self.install_tex(rows),
        };
        let ways = Vec::from_iter(ways.into_iter().flatten());
        format!("install it with {}", ways.join(" or "))
    }

    /// How to get a TeX that has these.
    pub fn install_tex(self, rows: &[Requirement]) -> String {
        let distribution = match self {
            Self::Linux => return self.install(rows),
            Self::Mac => "MacTeX (https://tug.org/mactex)",
            Self::Windows => "MiKTeX (https://miktex.org) or TeX Live (https://tug.org/texlive)",
        };
        format!("install {distribution}, and then open a new terminal")
    }

    /// How to find the package that has this file.
    pub fn search(self, file: &str) -> String {
        let tlmgr = format!("`tlmgr search --global --file /{file}` names it");
        match self {
            Self::Linux => format!("`apt-file search /{file}` or {tlmgr}"),
            Self::Mac => tlmgr,
            Self::Windows => format!("{tlmgr} in TeX Live; {MIKTEX}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_hears_only_of_its_own_installers() {
        let rows = [Requirement {
            need: "xskak.sty",
            group: "pdflatex",
            apt: "texlive-games",
            tlmgr: "xskak",
            brew: "-",
        }];
        for (system, own) in [
            (System::Linux, "apt"),
            (System::Mac, "MacTeX"),
            (System::Windows, "MiKTeX"),
        ] {
            let advice = system.install(&rows) + &system.install_tex(&rows) + &system.search("x");
            assert!(advice.contains("`tlmgr install xskak`"), "{advice}");
            for name in ["apt", "MacTeX", "MiKTeX"] {
                assert_eq!(advice.contains(name), name == own, "{advice}");
            }
        }
    }
}
