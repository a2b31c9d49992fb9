//! Whether a Java program's sets and maps may have another order in a warm run.
//!
//! An object without a `hashCode` of its own gets the same one in every cold run, but another in a warm run. So a hash
//! table is safe only where the source says that its keys are strings or numbers.

use crate::toolchain::BuildPlan;
use cafebabe::constant_pool::MemberRef;
use cafebabe::{ClassAccessFlags, ClassFile};
use regex_lite::Regex;
use std::sync::LazyLock;

const TABLES: [&str; 3] = ["java/util/HashMap", "java/util/HashSet", "java/util/Hashtable"];

/// The starts of the names of methods that make a table whose type no source has to state.
const TABLE_MAKERS: [&str; 7] =
    ["toMap", "toSet", "groupingBy", "toConcurrentMap", "toUnmodifiableMap", "toUnmodifiableSet", "newHash"];

/// The hash codes of these follow from their values.
const VALUE_TYPES: [&str; 10] =
    ["String", "Integer", "Long", "Character", "Double", "Float", "Short", "Byte", "Boolean", "BigInteger"];

/// Finds the type of the keys of whatever may be a map or a set, or of their items if they are lists.
static KEY_TYPE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:Map|Set|Hashtable|Collection|Iterable)\s*<\s*(?:\w*List\s*<)?([^,>]+)"));

static NEW_TABLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\bnew\s+(?:java\.util\.)?Hash(?:Map|Set|table)\b|\bHash(?:Map|Set|table)\s*::"));

/// A new table that states its type, has it from its declaration, or is empty and has it from where it is put.
static TYPED_TABLE: LazyLock<Regex> = LazyLock::new(|| {
    let new = r"new\s+(?:java\.util\.)?Hash(?:Map|Set|table)\s*<\s*";
    pattern(&format!(r"(?:Map|Set|Hashtable)\s*<[^;=(){{}}]*>\s*\w+\s*=\s*{new}>|{new}(?:\w|>\s*\(\s*\))"))
});

/// A type that may hold a table without naming its keys.
static VAGUE_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\bvar\b[^;]*\bnew\s+(?:java\.util\.)?Hash\w+\s*<\s*>|(?:Map|Set|Collection|Iterable)\s+\w+\s*[=;]")
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// `members` are all that the `classes` use.
pub fn may_differ(plan: &BuildPlan, classes: &[ClassFile], members: &[MemberRef]) -> bool {
    if members.iter().any(|member| has_unknown_keys(member) || is_shuffled(member)) {
        return true;
    }
    let is_hashing = |member: &MemberRef| TABLES.contains(&&*member.class_name) || name_of(member) == "hashCode";
    members.iter().any(is_hashing)
        && (makes_objects_without_hash_code(classes, members)
            || plan.sources().any(|file| has_other_keys(&file.text())))
}

fn name_of<'a>(member: &'a MemberRef) -> &'a str {
    &member.name_and_type.name
}

fn has_unknown_keys(member: &MemberRef) -> bool {
    member.class_name.starts_with("java/") && TABLE_MAKERS.iter().any(|start| name_of(member).starts_with(start))
}

/// Each JVM draws one order for these, so that warm runs would be lucky together.
fn is_shuffled(member: &MemberRef) -> bool {
    ["java/util/Set", "java/util/Map"].contains(&&*member.class_name)
        && ["of", "ofEntries", "copyOf"].contains(&name_of(member))
}

fn makes_objects_without_hash_code(classes: &[ClassFile], members: &[MemberRef]) -> bool {
    let is_made = |class: &ClassFile| {
        members.iter().any(|member| *member.class_name == *class.this_class && name_of(member) == "<init>")
    };
    let has_hash_code = |class: &ClassFile| {
        !class.access_flags.contains(ClassAccessFlags::ENUM)
            && class.methods.iter().any(|method| method.name == "hashCode")
    };
    classes.iter().any(|class| is_made(class) && !has_hash_code(class))
}

/// Class files do not say that a table's keys are arrays, for example.
fn has_other_keys(source: &str) -> bool {
    KEY_TYPE.captures_iter(source).any(|found| !VALUE_TYPES.contains(&found[1].trim()))
        || NEW_TABLE.find_iter(source).count() > TYPED_TABLE.find_iter(source).count()
        || VAGUE_TYPE.is_match(source)
}
