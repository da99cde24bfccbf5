// Talking to the server, and what every screen knows: the project, its tests and the job under way.
import { verdictOf } from "/report/views.js";
import { toast } from "./ui.js";

const JOB_POLL_MS = 100;
const RECONNECT_MS = 1500;

export const store = {
  project: null,
  tests: [],
  causes: [],
  job: { items: [] },
  offline: false,
  review: null,
  doctor: null,
  proofs: new Map(),
  watch: false,
};

export async function api(method, path, body) {
  const reply = await fetch(`/api/${path}`, { method, body: body && JSON.stringify(body) });
  const json = reply.status === 204 ? null : await reply.json();
  if (!reply.ok) throw Object.assign(new Error(json.error), { status: reply.status });
  return json;
}

export const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");
export const testAddress = (test, tab) => "#" + new URLSearchParams(tab ? { test, tab } : { test });
export const nameOfFile = (file) => file.replace(/^tests\/|\.lua$/g, "");
export const wentWrong = (test) => ["failed", "flaky", "error"].includes(verdictOf(test)) && !test.edited;

let listeners = [];

// Calls `listener` on each `topic` (tests, job, finished, route) for as long as `node` is on the page.
export function on(topic, node, listener) {
  listeners.push({ topic, node, listener });
}

export function announce(topic) {
  listeners = listeners.filter(({ node }) => node.isConnected);
  for (const entry of listeners.filter((other) => other.topic === topic)) if (entry.node.isConnected) entry.listener();
}

export async function refresh() {
  store.project = await api("GET", "project");
  const { tests, causes = [] } = store.project.game ? await api("GET", "tests") : { tests: [] };
  Object.assign(store, { tests, causes });
  announce("tests");
}

export const startJob = (kind, request = {}) => api("POST", kind, request);
export const runTests = (names) =>
  startJob("run", { names, watch: store.watch, name: names.length === 1 ? names[0] : "" });

function keepOutcome(job) {
  if (job.review) store.review = job.review;
  if (job.kind === "doctor") store.doctor = job;
  if (job.proof) store.proofs.set(job.proof.name, { ...job.proof, ending: job.ending });
  if (job.kind === "run") for (const { file } of job.items) store.proofs.delete(nameOfFile(file));
}

async function takeNews(news) {
  const known = store.job;
  const job = { ...news, items: news.id === known.id ? known.items.concat(news.items) : news.items };
  const hasEnded = known.revision !== undefined && !job.running && (known.running || job.id !== known.id);
  if (!job.running) keepOutcome(job);
  if (hasEnded) await refresh();
  store.job = job;
  store.offline = false;
  announce("job");
  if (hasEnded && job.error && !job.cancelled && !["doctor", "trace"].includes(job.kind)) toast(job.error);
  if (hasEnded) announce("finished");
}

export async function readJob() {
  const { revision = -1, id = 0, items } = store.job;
  await takeNews(await api("GET", `job?after=${store.offline ? -1 : revision}&id=${id}&have=${items.length}`));
}

export async function followJobs() {
  for (;;) {
    await readJob().catch(() => {
      store.offline = true;
      announce("job");
    });
    await new Promise((wake) => setTimeout(wake, store.offline ? RECONNECT_MS : JOB_POLL_MS));
  }
}
