//! C#: projects for the .NET SDK, built by its compiler alone, and the programs that Mono is too old for.

use super::hooks::{Failure, Layout};
use super::reading::{captured, manifest};
use super::shortfalls::{asks_for_newer, needs_libraries};
use crate::model::{Fault, code, text};
use crate::toolchain::dotnet::Sdk;
use crate::toolchain::plan::BuildPlan;
use crate::toolchain::recipe::Recipe;
use crate::toolchain::{Toolchain, units};
use regex_lite::Regex;

pub const LAYOUT: Layout = Layout { extensions: &["cs"], adapt, shortfall, ..Layout::PLAIN };

/// The compiler's options, which are too long for a command line.
const OPTIONS: &str = "sdk.rsp";
const USINGS: &str = "sdk-usings.cs";
const EMPTY_NAMESPACES: &str = "sdk-namespaces.cs";

/// Visual Studio adds `using` lines for these unasked, and only the .NET Framework has them.
const FRAMEWORK_USINGS: &str = r"\busing\s+(System\.(?:Runtime\.Remoting|Web|Windows|CodeDom|Configuration|Deployment|Management|Data\.Sql\w*|Diagnostics\.Eventing|Security\.Policy)[\w.]*)\s*;";

/// What the SDK's template for a console program brings into scope.
const IMPLICIT_USINGS: [&str; 7] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Net.Http",
    "System.Threading",
    "System.Threading.Tasks",
];

/// Syntax and classes from after C# 7.0, where Mono's compiler stopped.
const MODERN_CODE: [&str; 12] = [
    r"(?m)^namespace\s+[\w.]+\s*;|^global\s+using\b|^#nullable",
    r"\brecord\s+(class\s+|struct\s+)?\w+\s*[({:<]|\b(class|struct)\s+\w+\s*\(",
    r"\w\s+switch\s*\{|\)\s*switch\s*\{",
    r"\bnew\s*\(",
    r"\busing\s+[\w<>]+\s+\w+\s*=",
    r"\b(string|object)(\[\])?\?\s|[\w)\]]![.;,)\[]",
    r"\bis\s+(not\b|[<>{\[])",
    r"\[\^|\[[^\]\n]*\.\.[^\]\n]*\]|\?\?=",
    r"=\s*\[",
    r"\bMath\.(Log2|Cbrt|CopySign|BigMul)\b|\.(Chunk|Order|OrderDescending|CountBy|ReplaceLineEndings)\(",
    r"\binit\s*;|\bstatic\s+async\s+Task(<int>)?\s+Main",
    r"\b(PriorityQueue|TrimEntries|BitOperations|DateOnly|TimeOnly|Int128|MaxBy|MinBy|DistinctBy|Random\.Shared)\b",
];

fn adapt(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    prefer_listed_sources(recipe, plan, toolchain);
    let Some(sdk) = &toolchain.sdk else { return };
    let project = manifest(plan, ".csproj");
    suit_framework_programs(recipe, plan);
    recipe.add_file(OPTIONS, compiler_options(sdk, project.as_deref().unwrap_or_default()));
    recipe.add_file("solution.runtimeconfig.json", runtime_config(sdk));
    recipe.add_file(USINGS, global_usings(project.as_deref()));
    let with_usings = recipe.changed_attempts(|command| command.push(USINGS.to_owned()));
    if project.is_some() {
        recipe.attempts = with_usings;
    } else {
        // Without a project file it is unknown which were in scope, and they can make a name ambiguous.
        recipe.attempts.splice(..0, with_usings);
    }
}

fn compiler_options(sdk: &Sdk, project: &str) -> String {
    let mut options: Vec<String> = sdk.references.iter().map(|path| format!("-r:\"{}\"", path.display())).collect();
    for class in captured(r"<StartupObject>\s*([\w.]+)\s*<", project) {
        options.push(format!("-main:{class}"));
    }
    options.push(EMPTY_NAMESPACES.to_owned());
    options.join("\n")
}

/// A source with the `using` lines that a project brings into scope, or without one, that the SDK's template does.
fn global_usings(project: Option<&str>) -> String {
    let mut namespaces = captured(r#"<Using\s+Include="([\w.]+)"\s*/>"#, project.unwrap_or_default());
    if project.is_none_or(|project| !captured(r"(?i)<ImplicitUsings>\s*(enable|true)", project).is_empty()) {
        namespaces.extend(IMPLICIT_USINGS.map(String::from));
    }
    namespaces.iter().map(|name| format!("global using {name};\n")).collect()
}

fn shortfall(plan: &BuildPlan, toolchain: &Toolchain, failure: Failure) -> Option<Fault> {
    let Failure::DoesNotCompile(log) = failure else { return None };
    let project = manifest(plan, ".csproj").unwrap_or_default();
    if toolchain.sdk.is_none() && (project.contains("Microsoft.NET.Sdk") || is_modern(plan, toolchain)) {
        let said = text::excerpt(log.as_bytes(), 300);
        let fault = Fault::new(format!("the program is written for a newer C# than Mono's compiler knows\n{said}"));
        return Some(fault.help("install the .NET SDK, put `dotnet` on the PATH, and grade again"));
    }
    let is_for_framework = !project.is_empty() && !project.contains("Sdk");
    if toolchain.sdk.is_some() && (log.contains("CS1069") || (is_for_framework && failure.says(&["CS0234", "CS0246"])))
    {
        let said = text::excerpt(log.as_bytes(), 300);
        let fault = Fault::new(format!("the program may need the .NET Framework, which the SDK lacks\n{said}"));
        return Some(fault.help("set `tool = \"mcs\"` under [language.csharp] to use Mono, and grade again"));
    }
    let packages = captured(r#"<PackageReference\s+Include="([^"]+)""#, &project);
    let wanted = captured(r"<TargetFramework>\s*net(\d+\.\d+)", &project);
    let newer = wanted.first().and_then(|wanted| asks_for_newer(wanted, toolchain));
    newer.or_else(|| needs_libraries(&packages, &["CS0246", "CS0234"], failure))
}

/// A project of the .NET Framework lists its sources, and any other file in its folder is left over.
fn prefer_listed_sources(recipe: &mut Recipe, plan: &BuildPlan, toolchain: &Toolchain) {
    let Some(project) = plan.files.iter().find(|file| file.name.ends_with(".csproj")) else { return };
    let (folder, text) = (code::folder_of(&project.name), project.text());
    let listed = captured(r#"<Compile\s+Include="([^"]+)""#, &text.replace('\\', "/"));
    if listed.is_empty() || text.contains("Microsoft.NET.Sdk") {
        return;
    }
    let is_left_over = |name: &str| {
        name.strip_prefix(folder).is_some_and(|inner| !listed.iter().any(|one| one.eq_ignore_ascii_case(inner)))
    };
    let mut choices = units::choices(plan, &toolchain.language);
    let mut sources = choices[0].clone();
    sources.retain(|name| *name == plan.entry || !plan.is_authors(name) || !is_left_over(name));
    choices.insert(0, sources);
    recipe.compile_each(&choices, plan, toolchain);
}

/// Lets pass what works on the .NET Framework and on Mono: an idle `using`, and waiting for a key with no keyboard.
fn suit_framework_programs(recipe: &mut Recipe, plan: &BuildPlan) {
    let waiting = Regex::new(r"(?m)((?:^|[;{}])\s*(?:System\.)?Console\.)ReadKey\(\s*(?:true|false)?\s*\)(\s*;)");
    let waiting = waiting.expect("a valid pattern");
    let mut namespaces = String::new();
    for file in plan.sources() {
        let text = file.text();
        namespaces.extend(captured(FRAMEWORK_USINGS, &text).iter().map(|name| format!("namespace {name} {{}}\n")));
        recipe.add_file(&file.name, waiting.replace_all(&text, "${1}In.Peek()${2}").as_bytes());
    }
    recipe.add_file(EMPTY_NAMESPACES, namespaces);
}

/// Whether the sources seem to be in a later C# than Mono knows.
fn is_modern(plan: &BuildPlan, toolchain: &Toolchain) -> bool {
    let sources = plan.sources().map(|file| toolchain.language.syntax.without_comments(&file.text()).into_owned());
    let code = sources.collect::<Vec<_>>().join("\n");
    let has_raw_string = code.contains(r#"""""#);
    let code = Regex::new(r#""(?:\\.|[^"\\\n])*""#).expect("a valid pattern").replace_all(&code, "\"\"");
    let has_top_level_statements = code.contains("Console.") && !code.contains("Main");
    let relies_on_implicit_usings =
        [("Console.", "System"), ("List<", "System.Collections.Generic"), (".Select(", "System.Linq")]
            .iter()
            .any(|(used, namespace)| code.contains(used) && !code.contains(namespace));
    has_top_level_statements
        || has_raw_string
        || relies_on_implicit_usings
        || MODERN_CODE.iter().any(|sign| Regex::new(sign).expect("a valid pattern").is_match(&code))
}

fn runtime_config(sdk: &Sdk) -> String {
    serde_json::json!({ "runtimeOptions": {
        "framework": { "name": "Microsoft.NETCore.App", "version": sdk.framework },
        "rollForward": "Major",
        "configProperties": { "System.GC.Concurrent": false, "System.Globalization.PredefinedCulturesOnly": false },
    }})
    .to_string()
}
