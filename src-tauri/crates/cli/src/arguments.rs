use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand};
use redline_setup::AGENTS;

const EXAMPLES: &str = "\
Examples:
  redline serve          Start Redline
  redline config cursor  Print the MCP config in Cursor's form
  redline list           See what waits in this folder's project
  redline show k3x       Read one annotation, by the start of its id";

/// Hands the edits you make in the browser to your project's coding agent.
#[derive(Parser)]
#[command(name = "redline", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run Redline until it is interrupted
    Serve,
    /// Show the port, projects and agents; exit 1 if Redline is not running
    Status,
    /// Print the MCP config that connects an agent
    Config {
        /// Print it in this agent's own form
        #[arg(value_parser = PossibleValuesParser::new(AGENTS.iter().map(|agent| agent.name)), ignore_case = true)]
        agent: Option<String>,
    },
    /// List the project's open annotations, oldest first
    List {
        /// Include resolved and dismissed ones
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Show one annotation in full
    Show {
        /// Its id, or the start of it
        id: String,
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Print the project's open annotations as Markdown
    Export {
        #[command(flatten)]
        project: ProjectChoice,
    },
    /// Close annotations without applying them
    Dismiss(Annotations),
    /// Make closed or taken annotations wait for an agent again
    Reopen(Annotations),
    /// Let a page that is not on localhost send annotations
    Allow {
        /// Such as https://shop.test
        origin: String,
        /// Refuse it again
        #[arg(long)]
        remove: bool,
    },
    /// Tie a page to a project, for a dev server in a container or behind a tunnel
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
