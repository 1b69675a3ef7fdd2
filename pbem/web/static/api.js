// Talks to the judge, and keeps small things in the browser.

export class Problem extends Error {
  // The status is 0 if no answer came.
  constructor(status, text) {
    super(text);
    this.status = status;
  }

  get mayPass() {
    return this.status === 0 || this.status >= 502;
  }
}

export function get(path, query = {}) {
  return call(`${path}?${new URLSearchParams(query)}`, {});
}

export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) });
}

async function call(url, options) {
  let response, text;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(40_000) });
    text = await response.text();
  } catch {
    throw new Problem(0, "The judge cannot be reached.");
  }
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? JSON.parse(text) : text;
  if (response.ok) return answer;
  throw new Problem(response.status, answer.error ?? "The judge cannot be reached.");
}

// Sends lines to be run, and waits for the answer. The same request never acts twice.
export async function play(path, request) {
  let answer;
  do answer = await post(path, request);
  while (answer.isWaiting);
  return answer;
}

export function newKey() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function pause(seconds) {
  return new Promise((resume) => setTimeout(resume, seconds * 1000));
}

// A browser may forbid storage. The page then works, but forgets on a reload.
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    if (value) localStorage.setItem(name, JSON.stringify(value));
    else localStorage.removeItem(name);
  } catch {}
}
