//! How an option is declared. Its flag, its JSON field and its keyword all follow from that.

/// What an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing: it is on or off.
    Flag,
    /// A whole number.
    Number,
    /// One text.
    Text,
    /// A text each time that it is given.
    Texts,
}

/// One option of a question.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// Its name in JSON, such as `no_echo`.
    pub name: &'static str,
    /// What it takes.
    pub kind: Kind,
    /// What it does, in a line.
    pub help: &'static str,
    /// The games that it belongs with.
    pub group: &'static str,
    /// What stands for its argument in help, such as `PLAYER`.
    pub argument: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
}

impl Declaration {
    /// Whether `name` is one of its names. A `-` may stand for `_`.
    pub fn is_called(&self, name: &str) -> bool {
        let spelt =
            |own: &&str| own.bytes().eq(name.bytes().map(|b| if b == b'-' { b'_' } else { b }));
        spelt(&self.name) || self.aliases.iter().any(spelt)
    }
}

/// A type that holds an option.
pub(crate) trait Field: Default + PartialEq {
    const KIND: Kind;

    /// Takes an argument, or says what would do instead.
    fn set(&mut self, argument: &str) -> Result<(), &'static str>;

    /// The argument of each time that it was given. A flag's is `None`.
    fn given(&self) -> Vec<Option<String>>;

    fn is_unset(&self) -> bool {
        *self == Self::default()
    }
}

impl Field for bool {
    const KIND: Kind = Kind::Flag;

    fn set(&mut self, argument: &str) -> Result<(), &'static str> {
        argument.parse().map(|on| *self = on).or(Err("it is true or false"))
    }

    fn given(&self) -> Vec<Option<String>> {
        Vec::from_iter(self.then_some(None))
    }
}

impl Field for Option<u64> {
    const KIND: Kind = Kind::Number;

    fn set(&mut self, argument: &str) -> Result<(), &'static str> {
        let number = argument.trim().replace('_', "").parse();
        number.map(|number| *self = Some(number)).or(Err("give a whole number"))
    }

    fn given(&self) -> Vec<Option<String>> {
        self.iter().map(|number| Some(number.to_string())).collect()
    }
}

impl Field for Option<String> {
    const KIND: Kind = Kind::Text;

    fn set(&mut self, argument: &str) -> Result<(), &'static str> {
        *self = Some(argument.into());
        Ok(())
    }

    fn given(&self) -> Vec<Option<String>> {
        self.iter().cloned().map(Some).collect()
    }
}

impl Field for Vec<String> {
    const KIND: Kind = Kind::Texts;

    fn set(&mut self, argument: &str) -> Result<(), &'static str> {
        self.push(argument.into());
        Ok(())
    }

    fn given(&self) -> Vec<Option<String>> {
        self.iter().cloned().map(Some).collect()
    }
}

/// Declares a struct: some plain fields, and then a field for each option. An option's line is
/// `name: Type = "group" "ARGUMENT" or "alias"...;`, under one line of help.
macro_rules! options {
    (
        $(#[$meta:meta])*
        pub struct $type:ident { $($(#[$plain_meta:meta])* pub $plain:ident: $plain_type:ty,)* }
        $(#[doc = $help:literal] $name:ident: $field:ty = $group:literal $($argument:literal)? $(or $alias:literal)*;)*
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $type {
            $($(#[$plain_meta])* pub $plain: $plain_type,)*
            $(
                #[doc = $help]
                #[serde(skip_serializing_if = "crate::option::Field::is_unset")]
                pub $name: $field,
            )*
        }

        impl $type {
            /// Its options.
            pub const OPTIONS: &[$crate::Declaration] = &[$($crate::Declaration {
                name: stringify!($name),
                kind: <$field as $crate::option::Field>::KIND,
                help: $help.trim_ascii(),
                group: $group,
                argument: concat!($($argument)?),
                aliases: &[$($alias),*],
            }),*];

            /// Gives the option called `name` an argument, which for a flag is `true` or `false`.
            /// Returns whether there is such an option.
            pub fn set(&mut self, name: &str, argument: &str) -> Result<bool, $crate::InputError> {
                let Some(option) = Self::OPTIONS.iter().find(|it| it.is_called(name)) else {
                    return Ok(false);
                };
                let example = if option.kind == $crate::Kind::Number { "3" } else { "" };
                $(if option.name == stringify!($name) {
                    $crate::option::Field::set(&mut self.$name, argument)
                        .map_err(|cause| $crate::InputError::about(option.name, cause, example))?;
                })*
                Ok(true)
            }

            /// Each option that is set, as often as it is, with its argument if it takes one.
            pub fn given(&self) -> Vec<(&'static str, Option<String>)> {
                let mut given = Vec::new();
                $(for argument in $crate::option::Field::given(&self.$name) {
                    given.push((stringify!($name), argument));
                })*
                given
            }
        }
    };
}

pub(crate) use options;
