// For each agent: its program, and the files and variables of a user who is past its first-run screens.
// They point it at the scripted model, and switch off updates and telemetry.

const KEY = "a-key-that-only-the-scripted-model-sees";
const switchedOn = (...names) => Object.fromEntries(names.map((name) => [name, "1"]));

export const AGENTS = {
  "claude-code": ({ url, root }) => ({
    program: "claude",
    files: {
      ".claude.json": {
        hasCompletedOnboarding: true,
        projects: { [root]: { hasTrustDialogAccepted: true } },
      },
    },
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: KEY,
      ...switchedOn(
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
        "DISABLE_AUTOUPDATER",
      ),
    },
  }),
  codex: ({ url, root }) => ({
    program: "codex",
    files: {
      ".codex/app-server-daemon/settings.json": { updater: { autoUpdateEnabled: false } },
      ".codex/config.toml": `
        model_provider = "scripted"
        check_for_update_on_startup = false
        web_search = "disabled"
        analytics = { enabled = false }
        feedback = { enabled = false }
        otel = { exporter = "none", metrics_exporter = "none" }

        [features]
        api_key_model_discovery = false
        apps = false
        daemon_updates = false
        in_app_updates = false
        plugins = false

        [model_providers.scripted]
        name = "scripted"
        base_url = "${url}/v1"
        wire_api = "responses"
        env_key = "SCRIPTED_KEY"

        [projects."${root}"]
        trust_level = "trusted"
      `,
    },
    env: { SCRIPTED_KEY: KEY },
  }),
  gemini: ({ url, root }) => ({
    program: "gemini",
    files: {
      ".gemini/trustedFolders.json": { [root]: "TRUST_FOLDER" },
      ".gemini/settings.json": {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        model: { name: "gemini-3-flash-preview" },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      },
    },
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
  }),
  opencode: ({ url }) => ({
    program: "opencode",
    files: {
      ".config/opencode/opencode.json": {
        autoupdate: false,
        share: "disabled",
        model: "anthropic/claude-sonnet-4-5",
        enabled_providers: ["anthropic"],
        provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: KEY } } },
      },
    },
    env: switchedOn(
      "OPENCODE_DISABLE_AUTOUPDATE",
      "OPENCODE_DISABLE_DEFAULT_PLUGINS",
      "OPENCODE_DISABLE_LSP_DOWNLOAD",
      "OPENCODE_DISABLE_MODELS_FETCH",
    ),
  }),
};
