// The site as an app on a phone.
import { advise, showFailure } from "./site.js";

const words = document.getElementById("advice").dataset;

// A browser may refuse, as in a private window. The site then does without.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

async function fetchFile(url) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(answer.statusText);
  const [, encoded, plain] = answer.headers
    .get("Content-Disposition")
    .match(/filename(?:\*=utf-8''(.+)|="(.+)")/);
  const content = await answer.blob();
  return new File([content], plain ?? decodeURIComponent(encoded), { type: content.type });
}

async function share(file) {
  if (!navigator.canShare?.({ files: [file] })) return advise(words.unsaved);
  try {
    await navigator.share({ files: [file] });
  } catch ({ name }) {
    // A slow download outlasts the press that allowed the sheet to open.
    if (name === "NotAllowedError" && (await advise(words.fetched))) await share(file);
    else if (!["NotAllowedError", "AbortError"].includes(name)) advise(words.unsaved);
  }
}

// An app on iOS shows a download in its own window, which has no Back button. The share sheet has one.
document.addEventListener("click", (event) => {
  const link = navigator.standalone && event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  fetchFile(link.href).then(share, showFailure);
});
