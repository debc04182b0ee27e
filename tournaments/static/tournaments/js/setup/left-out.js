// The page leaves out a stage that is not in use, and the list of time zones. Each is fetched
// when it comes into sight. If that fails, its button asks for the whole form and keeps what is typed.

const form = document.getElementById("settings");

function addressWith(name, value) {
  const address = new URL(form.action);
  address.searchParams.set(name, value);
  return address;
}

async function fill(gap) {
  const button = gap.querySelector("button");
  if (button.hidden || gap.closest("[hidden], details:not([open])")) return;
  button.hidden = true;
  const html = await fetch(addressWith("part", gap.dataset.leftOut), { redirect: "error" })
    .then((answer) => answer.status === 200 && answer.text())
    .catch(() => false);
  button.hidden = false;
  if (!html) return;
  gap.outerHTML = html;
  // On Back, a browser puts what was typed only into the fields that the page comes with.
  history.replaceState(null, "", addressWith("whole", "1"));
  form.dispatchEvent(new Event("change", { bubbles: true }));
}

// Once the form has shown and hidden what a change affects.
const fillWhatShows = () => setTimeout(() => form.querySelectorAll("[data-left-out]").forEach(fill));

form.addEventListener("change", fillWhatShows);
form.addEventListener("toggle", fillWhatShows, true);
window.addEventListener("pageshow", fillWhatShows);
