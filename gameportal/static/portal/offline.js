// The page that stands in for any other while there is no network. It imports nothing.
const KNOCK_EVERY = 2000;

async function knock() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(2 * KNOCK_EVERY) };
  const answer = await fetch("/healthz", options).catch(() => null);
  if (answer?.ok) location.reload();
}

// At its own address it stands in for nothing.
if (location.pathname !== "/offline/") {
  setInterval(knock, KNOCK_EVERY);
  addEventListener("online", knock);
}
// Last, since it throws where storage is blocked.
document.getElementById("unsent").hidden = !Object.keys(localStorage).some((key) =>
  key.startsWith("unsent "),
);
