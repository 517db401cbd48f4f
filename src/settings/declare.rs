//! Derives all that a setting needs from its one declaration.

/// What is declared of a setting, apart from its type.
pub(super) struct Declaration {
    /// The lines above it in the sample. Without any, it shares those of the setting before.
    pub comment: &'static [&'static str],
    /// In TOML. A raw string stands for one in single quotes.
    pub default: &'static str,
    /// The variables by which it reaches a template. With none, the program itself reads it.
    pub variables: &'static [&'static str],
}

impl Declaration {
    pub fn default_as_toml(&self) -> String {
        self.default.replace("r\"\"", "''").replace('\n', " ")
    }
}

/// Takes `Key field: Type = default, reader, variables;` for each setting, and defines the enum `Key`
/// and the struct `Config`.
macro_rules! declare {
    ($(
        $(#[doc = $comment:literal])* $(#[serde($serde:meta)])?
        $key:ident $field:ident: $type:ty = $default:tt, $read:path, $variables:tt;
    )+) => {
        named_enum!(#[derive(PartialOrd, Ord)] Key, "key" { $($key = stringify!($field)),+ });

        /// Serializes as the template variable `config`; the skipped keys have variables of their own.
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        pub(crate) struct Config {
            $($(#[serde($serde)])? pub $field: $type,)+
        }

        const DECLARATIONS: &[Declaration] = &[$(Declaration {
            comment: &[$($comment),*],
            default: stringify!($default),
            variables: &$variables,
        }),+];

        impl Config {
            pub fn defaults(available: &Available) -> Result<Self> {
                Ok(Self { $($field: $read(&Typed::new(&Key::$key.default(), available))?),+ })
            }

            pub(super) fn set(&mut self, key: Key, typed: &Typed) -> Result<()> {
                match key {
                    $(Key::$key => self.$field = $read(typed)?),+
                }
                Ok(())
            }
        }
    };
}
pub(super) use declare;
