// A private Linux desktop for one world: an X server, a session bus, and the ways to look at both.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { CHECKOUT, eventually, printed, stop } from "./world.js";

const MENU = "/org/ayatana/NotificationItem/tray_icon_tray_app_redline/Menu";
// With no service folders, so that the bus starts nothing that would outlive the test.
const BUS_CONFIG = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
  <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`;

export class Desktop {
  static async start(world, { scale = 1 } = {}) {
    const screen = `${1280 * scale}x${800 * scale}x24`;
    const xvfb = world.spawn("Xvfb", [
      "-displayfd",
      "1",
      "-screen",
      "0",
      screen,
      "-nolisten",
      "tcp",
      "-noreset",
    ]);
    const config = join(world.folder("bus", { "session.conf": BUS_CONFIG }), "session.conf");
    const bus = world.spawn("dbus-daemon", [`--config-file=${config}`, "--print-address"]);
    // Given the chance, both remove their sockets.
    world.onClose(() => Promise.all([stop(xvfb), stop(bus)]));
    const [display, address] = await Promise.all([printed(xvfb, /(\d+)\n/), printed(bus, /(.+)\n/)]);
    Object.assign(world.env, {
      DISPLAY: `:${display}`,
      DBUS_SESSION_BUS_ADDRESS: address,
      GDK_SCALE: String(scale),
      LANG: "C.UTF-8",
      NO_AT_BRIDGE: "1",
    });
    return new Desktop(world);
  }

  constructor(world) {
    this.world = world;
  }

  #run(command, ...args) {
    return execFileSync(command, args.map(String), { env: this.world.env, encoding: "utf8", stdio: "pipe" });
  }

  clipboard() {
    return this.#run("xclip", "-o", "-selection", "clipboard");
  }

  async copyPicture(file) {
    this.world.spawn("xclip", ["-quiet", "-selection", "clipboard", "-t", "image/png", file]);
    await eventually(() =>
      assert.match(this.#run("xclip", "-o", "-selection", "clipboard", "-t", "TARGETS"), /png/),
    );
  }

  /** Drags it with the mouse from another program, which takes the focus as the drag starts. */
  async dragFileToWindow(file) {
    const program = join(this.world.home, "drag-source");
    if (!existsSync(program)) {
      const flags = execFileSync("pkg-config", ["--cflags", "--libs", "gtk+-3.0"], { encoding: "utf8" });
      execFileSync("cc", [
        join(import.meta.dirname, "drag-source.c"),
        "-o",
        program,
        ...flags.trim().split(" "),
      ]);
    }
    const target = this.windows()[0];
    const source = this.world.spawn(program, [file]);
    const files = await eventually(() => this.windows("^Files$")[0] ?? assert.fail("no window to drag from"));
    this.xdotool("mousemove", "--window", files, 20, 20, "mousedown", 1, "windowfocus", files);
    for (const [window, offset] of [
      [files, 60],
      [files, 90],
      [target, 150],
      [target, 160],
      [target, 170],
    ])
      this.xdotool("sleep", 0.2, "mousemove", "--window", window, offset, offset);
    this.xdotool("sleep", 0.2, "mouseup", 1);
    await eventually(() => assert.equal(source.exitCode, 0));
  }

  webProcessesOf(pid) {
    return (
      this.#run("ps", "--ppid", pid, "-o", "comm=,stat=").match(/^WebKitWebProces\S* +[^Z ]/gm)?.length ?? 0
    );
  }

  /** Starts to listen as a notification daemon would. Returns a function that gives all so far. */
  async notifications() {
    const monitor = this.world.spawn("dbus-monitor", ["--session", "member=Notify"]);
    let output = "";
    monitor.stdout.setEncoding("utf8").on("data", (chunk) => (output += chunk));
    await printed(monitor, /(NameLost)/);
    const call =
      /string "Redline"\s+uint32 0\s+string ".*"\s+string "(?<title>.*)"\s+string "(?<body>[^]*?)"\s+array/g;
    return () => [...output.matchAll(call)].map(({ groups }) => ({ ...groups }));
  }

  /** Input and windows, through the X server. */
  xdotool(...args) {
    return this.#run("xdotool", ...args);
  }

  /** The ids of the windows on screen whose title matches. */
  windows(title = "^Redline$") {
    try {
      return this.xdotool("search", "--onlyvisible", "--name", title).trim().split("\n");
    } catch (error) {
      // This is how it says that there is none.
      if (error.status === 1 && !error.stderr) return [];
      throw error;
    }
  }

  windowIs(state) {
    return eventually(() => assert.equal(this.windows().length, state === "shown" ? 1 : 0, `not ${state}`));
  }

  focusElsewhere() {
    const root = this.xdotool("search", "--maxdepth", 0, "--name", "").trim();
    this.xdotool("windowfocus", root);
  }

  geometry() {
    const lines = this.xdotool("getwindowgeometry", "--shell", this.windows()[0]).trim().split("\n");
    return Object.fromEntries(
      lines.map((line) => line.toLowerCase().split("=")).map(([key, value]) => [key, +value]),
    );
  }

  #call(destination, path, method, ...args) {
    return this.#run(
      "dbus-send",
      "--session",
      "--print-reply",
      `--dest=${destination}`,
      path,
      method,
      ...args,
    );
  }

  /** The tray's menu, as a panel would read it. */
  #menu() {
    const names = this.#call("org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames").match(/:1\.\d+/g);
    for (const name of names) {
      let layout;
      try {
        layout = this.#call(
          name,
          MENU,
          "com.canonical.dbusmenu.GetLayout",
          "int32:0",
          "int32:-1",
          "array:string:label",
        );
      } catch {
        continue;
      }
      const items = [
        ...layout.matchAll(
          /int32 ([1-9]\d*)\s+array \[\s+dict entry\(\s+string "label"\s+variant\s+string "(.+)"/g,
        ),
      ];
      if (items.length > 0) return { name, items: new Map(items.map(([, id, label]) => [label, id])) };
    }
    throw new Error("no program exports the tray's menu");
  }

  trayLabels() {
    return eventually(() => [...this.#menu().items.keys()]);
  }

  /** The items get new ids when the menu's projects change, and a click on an old one is refused. */
  chooseInTray(label) {
    return eventually(() => {
      const { name, items } = this.#menu();
      const click = [`int32:${items.get(label)}`, "string:clicked", "variant:int32:0", "uint32:0"];
      try {
        this.#call(name, MENU, "com.canonical.dbusmenu.Event", ...click);
      } catch (error) {
        const hasQuitBeforeAnswering = label === "Quit" && /NoReply/.test(error.stderr);
        if (!hasQuitBeforeAnswering) throw error;
      }
    });
  }

  /** The icon that a panel would load has the outline of `icons/tray/SHAPE.png`, and `label` beside it. */
  trayShows(shape, label) {
    const outline = (file) => PNG.sync.read(readFileSync(file)).data.filter((_, index) => index % 4 === 3);
    return eventually(() => {
      assert.equal(this.#trayProperty("XAyatanaLabel"), label);
      const shown = outline(
        join(this.#trayProperty("IconThemePath"), `${this.#trayProperty("IconName")}.png`),
      );
      assert.ok(shown.equals(outline(join(CHECKOUT, `icons/tray/${shape}.png`))), `the icon is not ${shape}`);
    });
  }

  #trayProperty(property) {
    const { name } = this.#menu();
    const wanted = ["string:org.kde.StatusNotifierItem", `string:${property}`];
    const answer = this.#call(
      name,
      MENU.replace("/Menu", ""),
      "org.freedesktop.DBus.Properties.Get",
      ...wanted,
    );
    return answer.match(/string "(.*)"/)[1];
  }
}
