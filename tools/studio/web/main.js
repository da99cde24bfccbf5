// The frame of the page, and which screen the address shows.
import { overviewScreen } from "./overview.js";
import { projectScreen, welcomeScreen } from "./project.js";
import { recordScreen } from "./record.js";
import { reviewScreen } from "./review.js";
import { sidebar } from "./sidebar.js";
import { announce, api, followJobs, on, readJob, refresh, store, testAddress } from "./store.js";
import { testScreen } from "./test.js";
import { banner, button, el, fill, fillIfChanged, pressShortcut } from "./ui.js";

const ACTIVITIES = {
  run: "Running",
  review: "Looking for changes",
  accept: "Accepting and running again",
  trace: "Replaying",
  doctor: "Examining the game",
  record: "Recording",
  recover: "Proving",
};

const screen = el("main");
const activity = el("div.activity", { role: "status" });
const isRecording = () => store.job.running && ["record", "recover"].includes(store.job.kind);

function chooseScreen() {
  const route = new URLSearchParams(location.hash.slice(1));
  if (!store.project.exists) return ["welcome", welcomeScreen];
  if (isRecording()) return [`record ${store.job.id}`, recordScreen];
  if (route.has("project") || !store.project.game) return ["project", projectScreen];
  if (route.has("review")) return ["review", reviewScreen];
  if (route.has("test")) return [location.hash, () => testScreen(route.get("test"), route.get("tab"))];
  return ["overview", overviewScreen];
}

function showScreen() {
  const [key, view] = chooseScreen();
  document.body.classList.toggle("focused", isRecording() || !store.project.exists);
  if (screen.key === key) return;
  screen.key = key;
  const hadFocus = screen.contains(document.activeElement);
  fill(screen, view());
  if (hadFocus) screen.querySelector("[aria-current], [autofocus]")?.focus();
  announce("route");
}

function activityView({ offline, kind, test, done, total, wrong }) {
  if (offline) return el("span.failed.toned", "The studio is not running. Start it again to go on.");
  return (
    kind && [
      el("span.spinner"),
      el("span", [ACTIVITIES[kind], test].filter(Boolean).join(" ")),
      total > 1 && [el("progress", { max: total, value: done }), el("span.facts", `${done} of ${total}`)],
      wrong > 0 && el("span.failed.toned", `${wrong} did not pass`),
      button("Stop", () => api("POST", "job/cancel", {})),
    ]
  );
}

function showActivity() {
  const { running, kind, test, items, total } = store.job;
  const wrong = kind === "run" ? items.filter(({ status }) => !["passed", "skipped"].includes(status)).length : 0;
  const shown = {
    offline: store.offline,
    kind: running && !isRecording() && kind,
    test,
    done: items.length,
    total,
    wrong,
  };
  fillIfChanged(activity, shown, activityView);
}

function themeButton() {
  const apply = (theme) => (document.documentElement.style.colorScheme = theme);
  const prefersDark = () => matchMedia("(prefers-color-scheme: dark)").matches;
  // A cookie, unlike local storage, outlasts the port, which is another each time.
  apply(document.cookie.match(/retake_theme=(light|dark)/)?.[1] ?? (prefersDark() ? "dark" : "light"));
  return button(
    "◐",
    () => {
      const theme = apply(document.documentElement.style.colorScheme === "dark" ? "light" : "dark");
      document.cookie = `retake_theme=${theme}; max-age=31536000; samesite=strict`;
    },
    { style: ".quiet", ariaLabel: "Light or dark", title: "Light or dark" },
  );
}

async function quit() {
  await api("POST", "quit", {});
  fill(document.body, el("div.page", banner("skipped", "The studio has ended. You can close this tab.")));
}

function topBar() {
  return el(
    "header.top",
    el("a.brand", { href: "#" }, el("img", { src: "/web/retake-studio.svg", alt: "" }), "Retake"),
    el("span.facts", { title: store.project.root }, store.project.name),
    activity,
    el("a.place", { href: "#" }, "Overview"),
    el("a.place", { href: "#project" }, "Project"),
    themeButton(),
    button("Quit", quit, { style: ".quiet" }),
  );
}

history.replaceState(null, "", "/" + location.hash);
await Promise.all([refresh(), readJob()]);
document.title = `${store.project.name} · Retake Studio`;
document.body.append(topBar(), el("div.frame", sidebar(), screen));
on("job", screen, () => {
  const { id, proof, running } = store.job;
  if (proof && !running && screen.key === `record ${id}`) location.hash = testAddress(proof.name, "steps");
  showActivity();
  showScreen();
});
addEventListener("hashchange", showScreen);
addEventListener("keydown", pressShortcut);
addEventListener("focus", () => store.job.running || refresh().catch(() => {}));
showActivity();
showScreen();
followJobs();
