use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use redline_broker::model::Period;
use redline_setup::AGENTS;

use crate::style::STRONG;

/// Hands the edits you make in the browser to your project's coding agent.
#[derive(Parser)]
#[command(name = "redline", version, after_help = examples(&[
    ("setup", "Add Redline to your coding agents"),
    ("init", "Point this project's overlay at Redline"),
    ("doctor", "Find out why an edit does not arrive"),
    ("list", "See what waits in this project"),
]))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Add Redline to your coding agents' MCP configs
    #[command(after_help = examples(&[
        ("setup", "Every agent that is installed"),
        ("setup cursor codex --dry-run", "Show what would change for these two"),
        ("setup claude-code --project", "Write .mcp.json, for the team to share"),
        ("setup --wake", "Also let Send start the agent"),
        ("setup --remove", "Take it out again"),
    ]))]
    Setup(Setup),
    /// Add the overlay to an app, and point it at Redline
    #[command(after_help = examples(&[
        ("init", "The app in this folder"),
        ("init --install", "Also install the overlay, without asking"),
        ("init apps/web --dry-run", "Show what would change in one app of a monorepo"),
        ("init --remove", "Take it out again"),
    ]))]
    Init(Init),
    /// Check each link from page to agent, and give the fix for a broken one
    #[command(after_help = examples(&[("doctor", "Run it in your app's folder")]))]
    Doctor,
    /// Run Redline until it is interrupted
    #[command(after_help = examples(&[("serve", "With no window; REDLINE_PORT chooses another port")]))]
    Serve,
    /// Stop Redline; agents do not start it again until you do, or reboot
    #[command(after_help = examples(&[("stop", "The app, or a Redline that an agent started")]))]
    Stop,
    /// Show the port, projects and agents; exit 1 if Redline is not running
    #[command(after_help = examples(&[("status --json", "For a script")]))]
    Status,
    /// Print the MCP config that connects an agent
    #[command(after_help = examples(&[("config", "The form that most clients read"), ("config codex", "As TOML")]))]
    Config {
        /// Print it in this agent's own form
        #[arg(value_parser = agent_names(), ignore_case = true)]
        agent: Option<String>,
    },
    /// List the project's open annotations, oldest first
    #[command(after_help = examples(&[("list --all --project ~/shop", "Closed ones too, from any folder")]))]
    List {
        /// Include resolved and dismissed ones
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Show one annotation in full
    #[command(after_help = examples(&[("show k3x", "By the start of its id")]))]
    Show {
        /// Its id, or the start of it
        id: String,
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Print the project's open annotations as Markdown
    #[command(after_help = examples(&[("export > edits.md", "For an agent that has no MCP")]))]
    Export {
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Close annotations without applying them
    #[command(after_help = examples(&[("dismiss k3x 9fa", "Two, by the start of their ids")]))]
    Dismiss(Annotations),
    /// Make closed or taken annotations wait for an agent again
    #[command(after_help = examples(&[("reopen k3x", "`redline list --all` has the ids")]))]
    Reopen(Annotations),
    /// Answer an agent, or tell it more; the annotation then waits for an agent again
    #[command(after_help = examples(&[
        ("reply k3x 'Only on phones'", "`redline show k3x` has the question"),
        ("reply k3x 'Like this' --attach mock.png", "With a mock-up"),
    ]))]
    Reply {
        /// Its id, or the start of it
        id: String,
        /// What to say
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// A PNG, JPEG or WebP picture of up to 10 MB, for the agent to see; up to four times
        #[arg(long, value_name = "FILE")]
        attach: Vec<PathBuf>,
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Ask an agent to take back a resolved edit
    #[command(after_help = examples(&[("undo k3x", "`redline list --all` has the ids")]))]
    Undo {
        /// Its id, or the start of it
        id: String,
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Hold the project's edits back from waiting agents, to review them first
    #[command(after_help = examples(&[("pause", "Until `redline resume`, also across restarts")]))]
    Pause(ProjectChoice),
    /// Release the edits that a pause has held back
    #[command(after_help = examples(&[("resume", "A listening agent is woken once")]))]
    Resume(ProjectChoice),
    /// Let a page that is not on localhost send annotations
    #[command(after_help = examples(&[("allow https://shop.test", "A tunnel, or a name in /etc/hosts")]))]
    Allow {
        /// Such as https://shop.test
        origin: String,
        /// Refuse it again
        #[arg(long)]
        remove: bool,
    },
    /// Tie a page to a project, for a dev server in a container or behind a tunnel
    #[command(after_help = examples(&[("link http://localhost:3000 apps/web", "That page's source is in apps/web")]))]
    Link {
        /// Such as http://localhost:3000
        origin: String,
        /// The dev server's folder
        #[arg(default_value = ".")]
        path: PathBuf,
        /// Use the link even when Redline detects another project
        #[arg(long)]
        force: bool,
        /// Forget the link
        #[arg(long, conflicts_with = "force")]
        remove: bool,
    },
    /// Show calls, errors and durations for each tool, Redline's own and wrapped ones
    #[command(after_help = examples(&[("stats", "The last 30 days"), ("stats --period hour --json", "For a script")]))]
    Stats {
        /// How far back to count
        #[arg(long, default_value = "month", value_parser = periods(), ignore_case = true)]
        period: Period,
    },
    /// Print the audit log of tool calls, oldest first
    #[command(after_help = examples(&[("audit", "The latest 50"), ("audit --json", "All of it, as JSON Lines")]))]
    Audit {
        /// How many of the latest calls [default: 50, or all with --json]
        #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
        limit: Option<usize>,
    },
    /// Delete old closed annotations: this project's, or outside a project, every project's
    #[command(after_help = examples(&[
        ("prune --older-than 30 --dry-run", "Count those closed over 30 days ago"),
        ("prune --older-than 0 --all-projects", "Delete every closed one"),
    ]))]
    Prune {
        /// How long ago they must have been closed
        #[arg(long, value_name = "DAYS", allow_negative_numbers = true)]
        older_than: u32,
        /// Every project's, from any folder
        #[arg(long, conflicts_with = "project")]
        all_projects: bool,
        /// Count them, and delete nothing
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Copy the store to a new file, whether or not Redline is running
    #[command(after_help = examples(&[("backup ~/redline-backup.db", "One SQLite file, with every project")]))]
    Backup {
        /// It must not exist yet
        file: PathBuf,
    },
    /// Print a shell's completion script
    #[command(after_help = examples(&[("completions zsh > ~/.zfunc/_redline", "With ~/.zfunc on your fpath")]))]
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

#[derive(Args)]
pub struct Setup {
    /// Without any, those that are installed
    #[arg(value_name = "AGENT", value_parser = agent_names(), ignore_case = true)]
    pub agents: Vec<String>,
    /// Use this project's config files, not the user's
    #[arg(long)]
    pub project: bool,
    /// Also add the hook that starts an idle agent when you press Send
    #[arg(long)]
    pub wake: bool,
    /// Take out that hook, and keep the rest
    #[arg(long, conflicts_with_all = ["wake", "remove"])]
    pub no_wake: bool,
    #[command(flatten)]
    pub mode: Mode,
}

#[derive(Args)]
pub struct Init {
    /// The app's folder [default: found from the working directory]
    pub path: Option<PathBuf>,
    /// Install the packages that are missing, without asking
    #[arg(long, conflicts_with = "remove")]
    pub install: bool,
    #[command(flatten)]
    pub mode: Mode,
}

#[derive(Args, Clone, Copy)]
pub struct Mode {
    /// Print the diff, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Take out what this command added
    #[arg(long)]
    pub remove: bool,
}

#[derive(Args)]
pub struct Annotations {
    /// Their ids, or the start of each
    #[arg(required = true, value_name = "ID")]
    pub ids: Vec<String>,
    #[command(flatten)]
    pub project: ProjectChoice,
}

#[derive(Args)]
pub struct ProjectChoice {
    /// A project's folder or id [default: the working directory's project]
    #[arg(long)]
    pub project: Option<String>,
}

fn agent_names() -> PossibleValuesParser {
    PossibleValuesParser::new(AGENTS.iter().map(|agent| agent.name))
}

fn periods() -> impl TypedValueParser<Value = Period> {
    PossibleValuesParser::new(["hour", "day", "month"])
        .try_map(|name| serde_json::from_value(name.to_lowercase().into()))
}

/// clap takes the styles out again where there is no colour.
fn examples(examples: &[(&str, &str)]) -> String {
    let width = examples.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    let line = |(command, purpose): &(&str, &str)| {
        format!("\n  {STRONG}redline {command:width$}{STRONG:#}  {purpose}")
    };
    let heading = STRONG.underline();
    format!("{heading}Examples:{heading:#}{}", examples.iter().map(line).collect::<String>())
}
