//! Which Java programs may share a JVM from one case to the next: those whose classes name nothing that outlasts a class
//! loader, or that shows how they were started.

use super::java_order;
use crate::model::frameworks;
use crate::toolchain::BuildPlan;
use cafebabe::constant_pool::{ConstantPoolItem, MemberRef};
use cafebabe::{ClassFile, ParseOptions};
use std::collections::HashSet;

/// A program may use these packages, without those below them.
#[rustfmt::skip]
const PACKAGES: [&str; 17] = [
    "java/io", "java/lang", "java/lang/annotation", "java/lang/runtime", "java/math", "java/nio", "java/nio/charset",
    "java/nio/file", "java/text", "java/time", "java/time/format", "java/time/temporal", "java/util",
    "java/util/concurrent/atomic", "java/util/function", "java/util/regex", "java/util/stream",
];

/// The starts of the names of those classes in them that it may not use.
#[rustfmt::skip]
const REFUSED_CLASSES: [&str; 18] = [
    "java/io/Console", "java/io/FileDescriptor", "java/io/Object", "java/lang/ClassLoader", "java/lang/IO",
    "java/lang/Module", "java/lang/Package", "java/lang/Process", "java/lang/Security", "java/lang/StackWalker",
    "java/lang/Thread", "java/nio/file/FileSystem", "java/nio/file/Watch", "java/util/IdentityHashMap",
    "java/util/ResourceBundle", "java/util/ServiceLoader", "java/util/Timer", "java/util/WeakHashMap",
];

/// Of these classes it may use only these members.
#[rustfmt::skip]
const RESTRICTED_CLASSES: [(&str, &[&str]); 5] = [
    ("java/lang/Runtime", &[]),
    ("java/lang/System", &[
        "in", "out", "err", "setIn", "setOut", "setErr", "arraycopy", "currentTimeMillis", "nanoTime", "exit", "getenv",
        "getProperty", "lineSeparator",
    ]),
    ("java/lang/Class", &["cast", "desiredAssertionStatus", "getName", "getSimpleName", "isInstance"]),
    ("java/lang/invoke/LambdaMetafactory", &["metafactory", "altMetafactory"]),
    ("java/lang/invoke/StringConcatFactory", &["makeConcatWithConstants"]),
];

/// The starts of the names of methods that it may not call, whichever class they are called through.
#[rustfmt::skip]
const REFUSED_METHODS: [&str; 7] =
    ["setDefault", "deleteOnExit", "getStackTrace", "intern", "parallel", "assertTimeout", "registerCustom"];

/// With these it finds out how it was started. A test's own time limit would be easier to keep in a warm JVM.
const TELLING_TEXTS: [&str; 7] = [
    "/proc",
    "/dev/fd",
    "java.class.path",
    "sun.java.command",
    "timeout",
    "/Timeout",
    "org/junit/jupiter/api/parallel",
];

/// `classes` are the files of the program and its tests, without our drivers.
pub fn can_run_warm(plan: &BuildPlan, classes: &[Vec<u8>]) -> bool {
    let mut options = ParseOptions::default();
    options.parse_bytecode(false);
    let parsed = classes.iter().map(|bytes| cafebabe::parse_class_with_options(bytes, &options));
    let Ok(parsed) = parsed.collect::<Result<Vec<ClassFile>, _>>() else { return false };
    let own: HashSet<String> = parsed.iter().map(|class| class.this_class.to_string()).collect();
    let members: Vec<MemberRef> = parsed.iter().flat_map(members_used_by).collect();

    let has_text = |bytes: &[u8], text: &str| memchr::memmem::find(bytes, text.as_bytes()).is_some();
    !classes.iter().any(|bytes| TELLING_TEXTS.iter().any(|text| has_text(bytes, text)))
        && !parsed.iter().any(|class| class.methods.iter().any(|method| method.name == "finalize"))
        && members.iter().all(|member| is_allowed(member, &own))
        && !java_order::may_differ(plan, &parsed, &members)
}

fn members_used_by<'a>(class: &'a ClassFile<'a>) -> Vec<MemberRef<'a>> {
    let mut members = Vec::new();
    for item in class.constantpool_iter() {
        if let ConstantPoolItem::FieldRef(member)
        | ConstantPoolItem::MethodRef(member)
        | ConstantPoolItem::InterfaceMethodRef(member) = item
        {
            members.push(member);
        }
    }
    members
}

fn is_allowed(member: &MemberRef, own: &HashSet<String>) -> bool {
    let (class, name) = (&*member.class_name, &*member.name_and_type.name);
    if REFUSED_METHODS.iter().any(|start| name.starts_with(start)) {
        return false;
    }
    if own.contains(class) || class.starts_with('[') {
        return true;
    }
    if frameworks::is_in_java_package(class) {
        // A framework's settings are static, and its classes are loaded only once.
        let is_setting = name.starts_with("set") || name.starts_with("use") || name.starts_with("register");
        return !is_setting && !class.contains("Configuration");
    }
    if let Some((_, allowed)) = RESTRICTED_CLASSES.iter().find(|(restricted, _)| *restricted == class) {
        return allowed.contains(&name);
    }
    class.rsplit_once('/').is_some_and(|(package, _)| PACKAGES.contains(&package))
        && !REFUSED_CLASSES.iter().any(|start| class.starts_with(start))
}
