// Small comforts. Every page works without them.

for (const button of document.querySelectorAll("[data-print]")) {
  button.addEventListener("click", () => window.print());
}

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!window.confirm(form.getAttribute("data-confirm") ?? "")) {
      event.preventDefault();
    }
  });
}

// An open heading of the menu shuts at Escape, and at a click or a key elsewhere.
for (const heading of document.querySelectorAll(".menu details")) {
  /** @param {Event} event */
  const shutIfElsewhere = (event) => {
    if (event.target instanceof Node && !heading.contains(event.target)) {
      heading.removeAttribute("open");
    }
  };
  document.addEventListener("click", shutIfElsewhere);
  // Not at a change of focus: on a phone, shutting would move the link that is being pressed.
  document.addEventListener("keyup", shutIfElsewhere);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && heading.hasAttribute("open")) {
      heading.removeAttribute("open");
      heading.querySelector("summary")?.focus();
    }
  });
}

// A form with much to type asks before another link or button takes its text away.
for (const form of document.querySelectorAll("form[data-keep]")) {
  let typed = form.getAttribute("data-keep") === "typed";
  form.addEventListener("input", (event) => {
    typed ||= event.target instanceof Element && event.target.hasAttribute("name");
  });
  const letGo = () => {
    typed = false;
  };
  form.addEventListener("submit", letGo);
  form.querySelector("[data-discard]")?.addEventListener("click", letGo);
  window.addEventListener("beforeunload", (event) => {
    if (typed) {
      event.preventDefault();
    }
  });
}

// The console cannot read a form that is too large, so sending it would lose what was typed.
for (const field of document.querySelectorAll("input[data-max-bytes]")) {
  if (field instanceof HTMLInputElement) {
    field.addEventListener("change", () => {
      const carried = [...(field.form?.querySelectorAll("input[type=checkbox][name=file]") ?? [])];
      const bytes = [
        ...[...(field.files ?? [])].map((file) => file.size),
        ...carried.map((box) => box.getAttribute("value")?.length ?? 0),
      ].reduce((sum, size) => sum + size, 0);
      const { maxBytes, tooLarge = "" } = field.dataset;
      field.setCustomValidity(bytes > Number(maxBytes) ? tooLarge : "");
      field.reportValidity();
    });
  }
}

// The field takes a pasted column of classes, but mostly holds one name, which Enter should add.
const classes = document.querySelector("#classes textarea");
if (classes instanceof HTMLTextAreaElement) {
  classes.addEventListener("keydown", (event) => {
    // Safari tells the Enter that ends a conversion only by its key code.
    const converting = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && !event.shiftKey && !converting) {
      event.preventDefault();
      classes.form?.requestSubmit();
    }
  });
}
