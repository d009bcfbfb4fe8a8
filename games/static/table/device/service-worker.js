// Shows pushes, and a page that says so when the table cannot be reached. It is served as /service-worker.js,
// since a worker's scope is its folder. The network always comes first, so nothing stale is ever run.

/** @type {any} The type check knows the globals of a page, and not those of a worker. */
const worker = self;

const TABLE = /^\/(games\/\w+)?$/;
const OFFLINE_PAGE = "/offline";

/** @type {(type: string, handle: (event: any) => Promise<unknown>) => void} */
const on = (type, handle) =>
  worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(handle(event)));

on("install", () => worker.skipWaiting());
on("push", ({ data }) => show(data.json()));
on("notificationclick", ({ notification }) => openPage(notification));

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  const isTable = request.mode === "navigate" && TABLE.test(pathname);
  if (!isTable && search !== "?offline") return;
  const kept = async () =>
    (await caches.match(isTable ? OFFLINE_PAGE : request, { ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(kept));
});

/** @param {{type?: string, title: string, body: string, game_id?: string, url?: string, badge?: number}} message */
async function show({ type, title, body, game_id, url, badge }) {
  // A club's or a tournament's news leads to its page.
  const page = url?.split("/#")[1];
  await worker.registration.showNotification(title, {
    body,
    icon: "/static/table/art/icon-192.png",
    // A newer push about a game replaces the older, but talk does not replace a turn.
    tag: type === "game.message" ? `${game_id}:talk` : (game_id ?? page ?? "cardpost"),
    renotify: true,
    data: page ?? (game_id ? `/games/${game_id}` : "/"),
  });
  for (const tab of await tabs()) tab.postMessage({ type: "pushed" });
  await worker.navigator.setAppBadge?.(badge ?? 0);
}

/** @param {Notification} notification */
async function openPage(notification) {
  notification.close();
  const [tab] = await tabs();
  if (!tab) return worker.clients.openWindow(`/#${notification.data}`);
  tab.postMessage({ type: "open", address: notification.data });
  return tab.focus();
}

/** Those that show the table, the one used last first. */
async function tabs() {
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter((/** @type {{url: string}} */ { url }) => TABLE.test(new URL(url).pathname));
}
