// Starts the service worker. Browsers have one only over HTTPS and on localhost.

const { worker: address, push } = document.querySelector("script[data-worker]").dataset;
// On a line that drops, the next page tries again.
const registration = await navigator.serviceWorker?.register(address).catch(() => null);

// A notification about the table on this page has done its job.
const shown = await registration?.getNotifications?.({ tag: location.origin + location.pathname });
for (const notification of shown ?? []) notification.close();

// Push is renewed once a day, and at once if the site knows that it has ended.
if (push && window.Notification?.permission === "granted" && registration?.active) {
  const mark = `${new Date().toDateString()} ${push}`;
  if (localStorage.getItem("push renewed") !== mark) registration.active.postMessage("renew");
  localStorage.setItem("push renewed", mark);
}
