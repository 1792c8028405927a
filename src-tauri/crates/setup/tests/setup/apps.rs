use std::fs;

use redline_setup::{App, Framework, Wiring, find_apps};

use crate::support::*;

fn app_with(world: &World, files: &[(&str, &str)]) -> App {
    let root = world.path("app");
    write(&root.join("package.json"), "{}");
    files.iter().for_each(|(name, text)| write(&root.join(name), text));
    App::at(&root, &root).unwrap().unwrap()
}

fn wire(app: &App) {
    App::apply(&app.plan_wiring(4774).unwrap()).unwrap();
    assert!(app.plan_wiring(4774).unwrap().is_empty(), "a rerun changes it");
    assert_eq!((app.wiring(4774).unwrap(), app.wiring(477).unwrap()), (Wiring::Current, Wiring::OtherPort));
}

fn unwire(app: &App) -> Vec<String> {
    App::apply(&app.plan_unwiring().unwrap()).unwrap();
    let names =
        fs::read_dir(&app.folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != "package.json").collect()
}

#[test]
fn any_shape_of_config_is_wrapped_and_restored() {
    let forms = [
        (
            "ts",
            "import { defineConfig } from 'vite' // Why\n\nexport default defineConfig({\n  plugins: [],\n})\n",
        ),
        (
            "mts",
            "import a from \"a\";\nconst é = { a } satisfies object;\n// export default 1\nexport default é;",
        ),
        ("js", "import a from 'a'; export default async ({ mode }) => ({ mode })"),
        (
            "mjs",
            "/// <reference types=\"a\" />\nexport default function config() {\n\treturn {};\n}\n\n// End\n\n",
        ),
        ("js", "'use strict';\n/** @type {object} */\nmodule.exports = withOther({ a: 1 });\n"),
        (
            "mjs",
            "/** Mine */\nexport default { ignored }\nfunction ignored() { return ['redline.dev.mjs', 'redline.dev.cjs'] }",
        ),
        ("cjs", "module.exports = {}"),
        (
            "js",
            "if (a) {\n  module.exports = {}\n} else {\n  module.exports = b\n}\nmodule.exports.c = 1 // Why\n",
        ),
        ("js", "exports.basePath = '/docs';"),
    ];
    for (framework, (extension, form)) in
        ["vite", "next", "nuxt", "astro"].into_iter().flat_map(|name| forms.map(|form| (name, form)))
    {
        for before in [form.to_owned(), format!("\u{feff}{}", form.replace('\n', "\r\n"))] {
            let (world, name) = (World::new(), format!("{framework}.config.{extension}"));
            let app = app_with(&world, &[(&name, &before)]);
            let read = || fs::read_to_string(app.folder.join(&name)).unwrap();
            assert_eq!(app.wiring(4774).unwrap(), Wiring::Absent);
            wire(&app);
            assert!(only_adds(&before, &read()) && has_one_line_ending(&read()), "{}", read());
            assert_eq!((unwire(&app), read()), (vec![name.clone()], before));
        }
    }
}

#[test]
fn the_change_is_in_the_files_own_style() {
    for (before, expected) in [
        (
            "import a from 'a' // Why\n\nexport default a()\n",
            "import a from 'a' // Why\nimport { withRedline } from './redline.dev.mjs'\n\nexport default withRedline(a())\n",
        ),
        (
            "export default {};",
            "import { withRedline } from \"./redline.dev.mjs\";\nexport default withRedline({});",
        ),
        (
            "// @ts-check\nexport default {};",
            "// @ts-check\nimport { withRedline } from \"./redline.dev.mjs\";\nexport default withRedline({});",
        ),
    ] {
        let world = World::new();
        let app = app_with(&world, &[("vite.config.js", before)]);
        wire(&app);
        assert_eq!(fs::read_to_string(app.folder.join("vite.config.js")).unwrap(), expected);
    }
}

#[test]
fn removal_follows_a_formatter_and_later_wrappers_or_says_where_it_cannot() {
    let world = World::new();
    let import = "import { withRedline } from \"./redline.dev.mjs\";\n";
    let app = app_with(
        &world,
        &[(
            "vite.config.js",
            &format!("{import}export default outer(\n  withRedline(\n    a(),\n  ),\n);\n"),
        )],
    );
    unwire(&app);
    assert_eq!(
        fs::read_to_string(app.folder.join("vite.config.js")).unwrap(),
        "export default outer(\n  a(),\n);\n"
    );

    let app = app_with(
        &world,
        &[("vite.config.js", &format!("{import}const config = withRedline({{}});\nexport default config;"))],
    );
    wire(&app);
    assert!(app.plan_unwiring().unwrap_err().to_string().contains("line 2: `withRedline` has been moved"));
}

#[test]
fn an_app_with_no_config_gets_one_for_as_long_as_it_is_wired() {
    for (framework, sign) in [("vite", "index.html"), ("next", "pages")] {
        let world = World::new();
        let package = format!("\u{feff}{{\"dependencies\": {{\"{framework}\": \"*\"}}}}\r\n");
        let app = app_with(&world, &[("package.json", &package), (sign, "")]);
        wire(&app);
        assert_eq!(unwire(&app), [sign]);
    }
}

#[test]
fn what_cannot_be_wired_is_named() {
    for (files, expected) in [
        (&[("vite.config.ts", "\nexport default {{")][..], "vite.config.ts, line 2: "),
        (&[("next.config.js", "")], "no `export default`"),
        (
            &[("next.config.mjs", "export { default } from './base.mjs'")],
            "Write it as `export default config`",
        ),
        (&[("next.config.mjs", "export default function make() {}\nmake.a = 1")], "as `export default make`"),
        (
            &[("package.json", r#"{"scripts": {"dev": "vite -c gone.js"}}"#)],
            "gone.js: the `dev` script names",
        ),
        (&[("vite.config.js", "export default {}"), ("redline.dev.mjs", "// Mine")], "did not write it"),
    ] {
        let world = World::new();
        let error = app_with(&world, files).plan_wiring(4774).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_monorepos_apps_are_found_and_its_libraries_are_not() {
    let world = World::new();
    for (name, text) in [
        (
            "package.json",
            r#"{"workspaces": [], "scripts": {"dev": "turbo"}, "devDependencies": {"next": "*"}}"#,
        ),
        ("vite.config.ts", ""),
        ("pnpm-lock.yaml", ""),
        (".gitignore", "copy"),
        ("apps/broken/package.json", "{"),
        ("apps/docs/package.json", r#"{"devDependencies": {"made-refine": "*"}}"#),
        ("apps/docs/next.config.js", ""),
        ("apps/web/package.json", r#"{"devDependencies": {"vite": "*"}}"#),
        ("apps/web/index.html", ""),
        ("apps/web/src/main.tsx", ""),
    ] {
        write(&world.path(name), text);
    }
    for folder in ["packages/ui", "node_modules/app", "copy"] {
        write(&world.path(folder).join("package.json"), "{}");
        write(
            &world.path(folder).join(if folder == "packages/ui" {
                "vite.config.ts"
            } else {
                "next.config.js"
            }),
            "",
        );
    }
    let found = |from: &str| -> Vec<_> {
        let apps = find_apps(&world.path(from), &world.path("")).unwrap();
        apps.iter().map(|app| (world.machine.abbreviate(&app.folder), install_command(app))).collect()
    };
    let both = [
        ("~/apps/docs".to_owned(), Some("pnpm add -D react react-dom".to_owned())),
        ("~/apps/web".to_owned(), Some("pnpm add -D made-refine react react-dom".to_owned())),
    ];
    assert_eq!((found(""), found("apps")), (both.to_vec(), both.to_vec()));
    assert_eq!(found("apps/web/src"), both[1..]);
}

fn install_command(app: &App) -> Option<String> {
    app.install().map(|install| install.command.join(" "))
}

#[test]
fn what_is_missing_is_installed_with_the_apps_package_manager() {
    let all =
        r#"{"dependencies": {"react": "19", "react-dom": "19"}, "devDependencies": {"made-refine": "*"}}"#;
    let installed =
        ["react", "react-dom", "made-refine"].map(|name| format!("node_modules/{name}/package.json"));
    let [react, dom, overlay] = installed.each_ref().map(|path| (path.as_str(), "{}"));
    for (files, expected) in [
        (&[("README.md", "")][..], Some("npm install -D made-refine react react-dom")),
        (&[("yarn.lock", "")], Some("yarn add -D made-refine react react-dom")),
        (&[("bun.lock", "")], Some("bun add -d made-refine react react-dom")),
        (&[("pnpm-workspace.yaml", "")], Some("pnpm add -D -w made-refine react react-dom")),
        (
            &[(
                "package.json",
                r#"{"packageManager": "pnpm@10.0.0", "dependencies": {"react": "19", "react-dom": "19"}}"#,
            )],
            Some("pnpm add -D made-refine"),
        ),
        (&[("package.json", all), react, dom], Some("npm install")),
        (&[("package.json", all), react, dom, overlay], None),
        (&[("package.json", r#"{"devDependencies": {"made-refine": "*"}}"#), react, dom, overlay], None),
    ] {
        let world = World::new();
        let app = app_with(&world, &[files, &[("vite.config.js", "")]].concat());
        assert_eq!(install_command(&app).as_deref(), expected);
    }
}

#[test]
fn the_config_that_the_dev_script_loads_is_the_one_that_is_wired() {
    for (scripts, config, import) in [
        (r#""dev": "vite --config config/dev.mjs""#, "config/dev.mjs", "../redline.dev.mjs"),
        (
            r#""build": "vite build -c other.js", "start": "cross-env A=1 vite serve -c=./config/dev.mjs""#,
            "config/dev.mjs",
            "../",
        ),
        (
            r#""dev": "concurrently \"node api.js\" \"vite -c 'config/dev.mjs' --port 1\"""#,
            "config/dev.mjs",
            "../",
        ),
        (
            r#""dev": "run-p dev:*", "dev:api": "webpack -w", "dev:web": "vite --host config config""#,
            "config/vite.config.js",
            "../",
        ),
        (r#""dev": "cd config && vite""#, "config/vite.config.js", "../"),
        (r#""dev": "vite --open config", "demo": "vite -c other.js""#, "vite.config.js", "./redline.dev.mjs"),
    ] {
        let world = World::new();
        let configs = ["config/dev.mjs", "config/vite.config.js", "other.js", "vite.config.js"];
        let package = format!(r#"{{"scripts": {{{scripts}}}}}"#);
        let files = configs.map(|name| (name, "export default {}"));
        let app = app_with(&world, &[&files[..], &[("package.json", &package)]].concat());
        wire(&app);
        let read = |name: &str| fs::read_to_string(app.folder.join(name)).unwrap();
        let wired: Vec<_> = configs.into_iter().filter(|name| read(name).contains("withRedline")).collect();
        assert_eq!(wired, [config], "{scripts}");
        assert!(read(config).contains(&format!("from \"{import}")), "{}", read(config));
    }
}

#[test]
fn an_app_that_wiring_would_not_help_says_why() {
    let for_tests = "import { defineConfig } from 'vitest/config'; export default defineConfig({ test: {} })";
    for (package, page, expected) in [
        (r#"{"scripts": {"test": "vitest"}}"#, "README.md", Some("serves only the test runner")),
        (r#"{"scripts": {"start": "react-scripts start"}}"#, "index.html", Some("is `react-scripts`")),
        (r#"{"dependencies": {"react": "^17.0.2"}}"#, "index.html", Some("it has React 17")),
        (r#"{"scripts": {"dev": "vite"}}"#, "README.md", None),
        (r#"{"scripts": {"dev": "node server.js"}}"#, "index.html", None),
    ] {
        let world = World::new();
        let app = app_with(&world, &[("package.json", package), ("vite.config.ts", for_tests), (page, "")]);
        assert_eq!(app.obstacle.is_some(), expected.is_some(), "{package}");
        assert!(app.obstacle.unwrap_or_default().contains(expected.unwrap_or_default()));
    }
    for (package, page, framework) in
        [("next", "pages", Framework::Next), ("nuxt", "app.vue", Framework::Nuxt)]
    {
        let (world, package) = (World::new(), format!(r#"{{"dependencies": {{"{package}": "*"}}}}"#));
        let app = app_with(&world, &[("package.json", &package), ("vite.config.ts", for_tests), (page, "")]);
        assert_eq!((app.framework, app.obstacle), (framework, None));
    }
}

#[test]
fn an_nx_app_is_found_without_a_package_of_its_own() {
    let world = World::new();
    for name in ["package.json", "apps/shop/project.json", "apps/shop/index.html", "libs/ui/project.json"] {
        write(&world.path(name), "{}");
    }
    for name in ["apps/shop/vite.config.ts", "apps/shop/src/main.ts", "libs/ui/vite.config.ts"] {
        write(&world.path(name), "export default {}");
    }
    for from in ["", "apps/shop", "apps/shop/src"] {
        let apps = find_apps(&world.path(from), &world.path("")).unwrap();
        let found: Vec<_> = apps.iter().map(|app| (app.folder.clone(), app.dev_command())).collect();
        assert_eq!(found, [(world.path("apps/shop"), "npx nx serve".to_owned())]);
    }
}

#[test]
fn a_reformatted_module_is_current_and_a_changed_one_is_not() {
    for config in ["vite.config.js", "next.config.js"] {
        let world = World::new();
        let app = app_with(&world, &[(config, "export default {}")]);
        wire(&app);
        let written = fs::read_to_string(app.module_path()).unwrap();
        let formatted = written.replace("|| 4774;", "||\n\t(4774)").replace('\n', "\r\n");
        for (text, expected) in [
            (format!("\u{feff}// Our licence\n{formatted}"), Wiring::Current),
            (written.replace("/v1/client.js", "/v1/older.js"), Wiring::Outdated),
            (written[..written.len() / 2].to_owned(), Wiring::Outdated),
            (String::new(), Wiring::Outdated),
        ] {
            write(&app.module_path(), &text);
            assert_eq!(app.wiring(4774).unwrap(), expected);
            wire(&app);
        }
    }
}

#[test]
fn the_last_releases_next_wrapper_is_replaced() {
    let released =
        "export default withRedline({});\n\n// Added by `redline init`. Only `next dev` loads the file.
function withRedline(config) {
  if (process.env.NODE_ENV !== \"development\") return config;
  return async (...context) =>
    (await import(\"./redline.dev.cjs\")).default.addRedline(config, ...context);\n}\n";
    let [upgraded, new] = [released, "export default {};\n"].map(|text| {
        let world = World::new();
        let app = app_with(&world, &[("next.config.mjs", text)]);
        wire(&app);
        fs::read_to_string(app.config_path()).unwrap()
    });
    assert_eq!(upgraded, new);
}

#[test]
fn a_change_that_fails_takes_back_those_before_it() {
    let world = World::new();
    let app = app_with(&world, &[("vite.config.ts", "export default {}")]);
    let changes = app.plan_wiring(4774).unwrap();
    write(app.config_path(), "export default { base: '/' }");
    assert!(App::apply(&changes).unwrap_err().to_string().contains("another program has just changed it"));
    assert_eq!(fs::read_dir(&app.folder).unwrap().count(), 2);
}
