//! Tests that the files generated from Rust types are up to date: the JSON Schema of `results.json`
//! and the pages' TypeScript declarations. Doc comments on those types are copied into the files.
//!
//! To rewrite the files, run `UPDATE_EXPECT=1 cargo test --lib generated`.

use super::handout::data::WorkshopData;
use super::report::json::ResultsDocument;
use super::report::page_data::ReportData;
use crate::base::points::Points;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, RestrictFormats};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use ts_rs::{Config, TS, TypeVisitor};

const UPDATE_COMMAND: &str = "UPDATE_EXPECT=1 cargo test --lib generated";

#[test]
fn the_results_schema_is_up_to_date() {
    let settings = SchemaSettings::draft2020_12()
        .for_serialize()
        .with_transform(RecursiveTransform(forbid_null_in_optional_fields))
        // Strict validators refuse formats that the standard lacks, such as `uint64`.
        .with_transform(RestrictFormats::default());
    let schema = settings.into_generator().into_root_schema_for::<ResultsDocument>();
    assert_up_to_date("docs/results.schema.json", &(serde_json::to_string_pretty(&schema).unwrap() + "\n"));
}

#[test]
fn the_report_declarations_are_up_to_date() {
    let text = typescript::<ReportData>("src/output/report/page_data.rs");
    assert_up_to_date("web/report/data.d.ts", &text);
}

#[test]
fn the_workshop_declarations_are_up_to_date() {
    let text = typescript::<WorkshopData>("src/output/handout/data.rs");
    assert_up_to_date("web/workshop/data.d.ts", &text);
}

pub fn assert_up_to_date(path: &str, generated: &str) {
    // The test runner shows this line only if the test fails.
    println!("{path} is out of date. To rewrite it, run: {UPDATE_COMMAND}");
    expect_test::expect_file![Path::new(env!("CARGO_MANIFEST_DIR")).join(path)].assert_eq(generated);
}

/// Removes `null` from the fields that are not required. schemars allows it for every `Option`, but a
/// field that is skipped when it is `None` is never written as `null`.
fn forbid_null_in_optional_fields(schema: &mut Schema) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(fields)) = schema.get_mut("properties") else { return };
    for (name, field) in fields {
        if required.contains(&name.as_str().into()) {
            continue;
        }
        // schemars writes `"type": [T, "null"]` or `"anyOf": [T, { "type": "null" }]`.
        let field = field.as_object_mut().unwrap();
        if let Some(Value::Array(types)) = field.get("type") {
            field["type"] = types[0].clone();
        }
        if let Some(choices) = field.remove("anyOf") {
            field.extend(choices[0].as_object().unwrap().clone());
        }
    }
}

/// Returns a `.d.ts` file that declares `T` and every type within it. `source` is the file of `T`.
pub fn typescript<T: TS + 'static>(source: &str) -> String {
    let collect = |visit: fn(&mut DeclarationCollector)| {
        let mut collector =
            DeclarationCollector { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
        visit(&mut collector);
        collector
    };
    let (mut collector, report) = (collect(|it| it.visit::<T>()), collect(|it| it.visit::<ReportData>()));
    // All declarations are global, so what the report declares is not repeated.
    if collector.by_name != report.by_name {
        collector.by_name.retain(|name, _| !report.by_name.contains_key(name));
    }
    let mut text = format!("// Generated from {source}. Do not edit; run: {UPDATE_COMMAND}\n");
    for declaration in collector.by_name.values() {
        text.push('\n');
        text.extend(declaration.lines().map(|line| format!("{}\n", line.trim_end())));
    }
    text
}

/// Collects declarations for one file. ts-rs's own export writes modules, but the pages use global types.
struct DeclarationCollector {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for DeclarationCollector {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if !is_built_in {
            let declaration = T::docs().unwrap_or_default() + &T::decl(&self.config);
            self.by_name.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

impl JsonSchema for Points {
    fn schema_name() -> Cow<'static, str> {
        "points".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": 0 })
    }
}

impl TS for Points {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &Config) -> String {
        "number".into()
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }
}
