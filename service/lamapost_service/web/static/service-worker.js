// Shows pushes, and says so when there is no connection. The server puts OFFLINE_PAGE above this.
// It stores no page, so an old table can never pass for the present one.

const picture = (name) => new URL(`static/${name}`, registration.scope).href;

async function windowAt(url) {
  const open = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return open.find((each) => each.url.split(/[?#]/)[0] === url);
}

async function show({ title, body, url }) {
  // Someone who is looking at that table needs no sound. Browsers insist that every push is shown.
  const watching = Boolean((await windowAt(url))?.focused);
  await registration.showNotification(title, {
    body,
    tag: url,
    renotify: !watching,
    silent: watching || null,
    icon: picture("icon-192.png"),
    badge: picture("icon-badge.png"),
  });
}

async function openPage(url) {
  const open = await windowAt(url);
  await (open ? open.focus() : clients.openWindow(url));
}

async function report(subscription) {
  const answer = await fetch(new URL("settings/notifications/renewal", registration.scope), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(subscription),
  });
  return answer.json();
}

// Tells the site what our subscription is now, and makes a new one if the old has ended.
async function renew() {
  const own = await registration.pushManager.getSubscription();
  const { state, key } = await report(own);
  if (state !== "stale") return;
  await own?.unsubscribe();
  await report(await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
}

// A newer worker, such as one in another language, takes over once the site's pages are closed.
// With skipWaiting, Chromium now and then stalls in the handover, and the next page never loads.
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));
addEventListener("message", (event) => event.data === "renew" && event.waitUntil(renew().catch(() => null)));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.tag));
});

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  event.respondWith(fetch(event.request).catch(() => new Response(OFFLINE_PAGE, { status: 503, headers })));
});
