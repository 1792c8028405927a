// Generated from the app by `UPDATE_TYPES=1 cargo test -p redline-app`.

export type AgentForm = { name: string, title: string, };

export type AgentSetup = { name: string, title: string, isInstalled: boolean, server: SetupSwitch, 
/**
 * `None` for an agent that has no hook.
 */
wake: SetupSwitch | null, };

export type CommandLinePlace = { folder: string, 
/**
 * False is not certain: an app opened from Finder does not have the shell's `PATH`.
 */
isOnPath: boolean, };

export type Condition = { "type": "starting" } | { "type": "running", port: number, address: string, snippet: string, } | { "type": "portRefused", message: string, } | { "type": "failed", message: string, };

export type Editor = "cursor" | "zed" | "vscode" | "system";

export type Preferences = { editor: Editor, 
/**
 * Empty for none.
 */
shortcut: string, 
/**
 * False when another program has it.
 */
shortcutWorks: boolean, launchAtLogin: boolean, notifications: boolean, pictures: boolean, 
/**
 * `REDLINE_PORT` outranks the stored port at the next start.
 */
portIsOverridden: boolean, };

export type Signal = { "type": "shown", view: View, maxHeight: number, problem: string | null, } | { "type": "hidden" } | { "type": "changed" } | { "type": "called" } | { "type": "dropped", pictures: Array<import("./types").PictureData>, problem: string | null, };

export type SetupSwitch = { isOn: boolean, 
/**
 * The config that it changes.
 */
file: string, problem: string | null, 
/**
 * What is left to the user once it is on.
 */
consent: string | null, };

export type Verb = "resolve" | "dismiss" | "reopen";

export type View = "review" | "settings";
