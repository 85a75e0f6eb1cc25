// Gives each slip a button that saves it as a page of its own, with nothing of anyone else's.

/** @param {HTMLElement} slip */
function save(slip) {
  const name = slip.querySelector("h2")?.textContent ?? "";
  const page = document.implementation.createHTMLDocument(name);
  page.documentElement.lang = "en";
  page.head.prepend(...[...document.head.querySelectorAll("meta, style")].map((it) => it.cloneNode(true)));
  page.body.append(slip.cloneNode(true));
  page.querySelector("button")?.remove();
  const file = new Blob([`<!DOCTYPE html>\n${page.documentElement.outerHTML}`], { type: "text/html" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${name} - ${document.title}.html`.replace(/[\\/:*?"<>|]/g, ""),
  });
  link.click();
}

for (const slip of document.querySelectorAll("article")) {
  const button = Object.assign(document.createElement("button"), { textContent: "Save this slip" });
  button.ariaLabel = `Save this slip for ${slip.querySelector("bdi")?.textContent}`;
  button.addEventListener("click", () => save(slip));
  slip.prepend(button);
}
