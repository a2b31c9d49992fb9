//! The settings that name a problem's own programs.

use crate::model::{Connection, Protocol};
use serde::Deserialize;
use serde::de::{self, Deserializer, value};
use std::{fmt, path::PathBuf};

/// A checker, a validator or an interactor.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table such as { program = \"check.cpp\", protocol = \"testlib\" }")]
pub struct ToolSetting {
    pub program: PathBuf,
    pub protocol: Protocol,
}

/// The manager of a communication task.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table such as { program = \"manager.cpp\", processes = 2 }")]
pub struct ManagerSetting {
    pub program: PathBuf,
    processes: Option<usize>,
    #[serde(default)]
    connection: ConnectionWord,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum ConnectionWord {
    #[default]
    Fifos,
    Stdio,
    Controller,
}

impl ManagerSetting {
    pub fn connection(&self) -> Connection {
        let processes = self.processes.unwrap_or(1);
        match self.connection {
            ConnectionWord::Fifos => Connection::Fifos { processes },
            ConnectionWord::Stdio => Connection::StandardStreams { processes },
            ConnectionWord::Controller => Connection::Controlled { most_processes: processes },
        }
    }
}

/// A list of tools, or its only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolList(pub Vec<ToolSetting>);

impl<'de> Deserialize<'de> for ToolList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Tables;

        impl<'de> de::Visitor<'de> for Tables {
            type Value = Vec<ToolSetting>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a table with `program` and `protocol`, or a list of them")
            }
            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
                ToolSetting::deserialize(value::MapAccessDeserializer::new(table)).map(|tool| vec![tool])
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, tables: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(value::SeqAccessDeserializer::new(tables))
            }
        }

        deserializer.deserialize_any(Tables).map(Self)
    }
}
