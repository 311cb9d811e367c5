// Shows notifications, and a page for no network. It keeps nothing about anyone: see web/installed.py.
const { edition, offline, files, icon } = self.site;
// What a proxy answers while the site is away.
const UNREACHABLE = [502, 504];

async function keepOfflinePage() {
  await (await caches.open(edition)).addAll([offline, ...files]);
  await skipWaiting();
}

// Open pages are not claimed: one that is loading would be missed, and a reload comes here anyway.
async function takeOver() {
  for (const name of await caches.keys()) if (name !== edition) await caches.delete(name);
  await registration.navigationPreload?.enable();
}

const kept = (request) => caches.match(request, { ignoreVary: true });

async function page({ request, preloadResponse }) {
  try {
    const answer = (await preloadResponse) ?? (await fetch(request));
    return UNREACHABLE.includes(answer.status) ? ((await kept(offline)) ?? answer) : answer;
  } catch {
    return (await kept(offline)) ?? Response.error();
  }
}

async function open(url) {
  const address = new URL(url, location).href;
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find((client) => client.url === address);
  return there ? there.focus() : clients.openWindow(address);
}

addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(event));
  else if (files.includes(new URL(request.url).pathname))
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});

// The server decides who is looking. Safari ends a subscription whose pushes show nothing.
addEventListener("push", (event) => {
  const { title, body, tag, url } = event.data.json();
  event.waitUntil(notify(title, { body, tag, icon, data: url, renotify: true }));
});

// Safari stacks notifications, whatever their tag.
async function notify(title, options) {
  for (const earlier of await registration.getNotifications({ tag: options.tag })) earlier.close();
  await registration.showNotification(title, options);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
