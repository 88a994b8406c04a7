// Makes the week's grid behave like a spreadsheet. It can be filled in and saved without this.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Cell */

/** A weekday or a date, as it heads a column. */
const HEADING =
  /^[(（]?[月火水木金土日](曜日?)?[)）]?$|^(mon|tues?|wed(nes)?|thu(rs)?|fri)(day)?\b|^\d+[/月]\d+|^\d+日/i;

const form = document.querySelector("#grid");
const plan = document.querySelector("#plan");

/**
 * The cells on the screen, by day.
 *
 * @param {Element} grid
 * @returns {Cell[][]}
 */
function columnsOf(grid) {
  return [...grid.querySelectorAll(".day")]
    .map((day) => [...day.querySelectorAll(".cell > *")].filter(isCell))
    .map((cells) => cells.filter((cell) => cell.offsetParent !== null))
    .filter((cells) => cells.length > 0);
}

/**
 * @param {unknown} target
 * @returns {target is Cell}
 */
function isCell(target) {
  const field = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return field && target.matches(".cell > *");
}

/**
 * Finds cells by how far they lie from this one.
 *
 * @param {Cell} cell
 * @returns {(down: number, right: number) => Cell | undefined}
 */
function around(cell) {
  const columns = columnsOf(cell.closest(".grid") ?? cell);
  const column = columns.findIndex((cells) => cells.includes(cell));
  const row = columns[column].indexOf(cell);
  return (down, right) => columns[column + right]?.[row + down];
}

/**
 * A spreadsheet parts cells by tabs, and quotes one that has several lines.
 *
 * @param {string} text
 * @returns {string[][]}
 */
function rangeOf(text) {
  /** @type {string[][]} */
  const rows = [[]];
  const whole = text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n");
  for (const [, quoted, plain, end] of whole.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/g)) {
    rows[rows.length - 1].push((quoted?.replaceAll('""', '"') ?? plain).trim());
    if (end === "\n") {
      rows.push([]);
    }
  }
  return rows.slice(0, -1);
}

/**
 * @param {Cell} cell
 * @param {ClipboardEvent} event
 */
function paste(cell, event) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const lines = cell instanceof HTMLInputElement && text.trim().includes("\n");
  if (!text.includes("\t") && !lines) {
    return;
  }
  event.preventDefault();
  const range = rangeOf(text);
  const pasted = plan?.querySelector("textarea");
  const headed = range.flat().filter((value) => HEADING.test(value)).length > 2;
  if (headed && pasted && plan instanceof HTMLFormElement) {
    // Its headings say where each cell belongs, and the server reads those.
    pasted.value = text;
    plan.requestSubmit();
    return;
  }
  const at = around(cell);
  const fits = range.every((row, down) => row.every((value, right) => !value || at(down, right)));
  const status = form?.querySelector("[role=status]");
  if (status) {
    status.textContent = fits ? "" : (cell.closest(".grid")?.getAttribute("data-too-large") ?? "");
  }
  if (fits) {
    range.forEach((row, down) => row.forEach((value, right) => fill(at(down, right), value)));
  } else {
    status?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Cell | undefined} cell
 * @param {string} value
 */
function fill(cell, value) {
  if (cell && !cell.disabled) {
    cell.value = cell instanceof HTMLInputElement ? value.replaceAll("\n", " ") : value;
    cell.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/**
 * An arrow leaves a cell only where it has no more text to move through.
 *
 * @param {Cell} cell
 * @param {KeyboardEvent} event
 */
function move(cell, event) {
  const oneLine = cell instanceof HTMLInputElement;
  const atStart = cell.selectionStart === 0;
  const atEnd = cell.selectionEnd === cell.value.length;
  /** @type {Record<string, false | [number, number]>} */
  const steps = {
    Enter: oneLine && [1, 0],
    ArrowDown: (oneLine || atEnd) && [1, 0],
    ArrowUp: (oneLine || atStart) && [-1, 0],
    ArrowRight: atEnd && [0, 1],
    ArrowLeft: atStart && [0, -1],
  };
  const step = steps[event.key];
  const next = step && around(cell)(...step);
  if (next && !next.disabled) {
    event.preventDefault();
    next.focus();
    next.select();
  }
}

if (form instanceof HTMLFormElement) {
  form.addEventListener("paste", (event) => isCell(event.target) && paste(event.target, event));
  form.addEventListener("input", (event) => {
    if (isCell(event.target)) {
      event.target.parentElement?.classList.add("unsaved");
    }
  });
  // Typing over a lesson replaces it, as in a spreadsheet.
  form.addEventListener("focusin", (event) => {
    if (isCell(event.target) && event.target instanceof HTMLInputElement) {
      event.target.select();
    }
  });
  form.addEventListener("keydown", (event) => {
    // Safari tells the Enter that ends a conversion only by its key code.
    if (event.isComposing || event.keyCode === 229 || !isCell(event.target)) {
      return;
    }
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit();
    } else if (!event.shiftKey && !event.altKey && !event.ctrlKey && !event.metaKey) {
      move(event.target, event);
    }
  });
}

// A plan is read as soon as it is chosen, or dropped anywhere on the page.
const file = plan?.querySelector("[type=file]");
if (plan instanceof HTMLFormElement && file instanceof HTMLInputElement) {
  // After Back it would still hold the file, and choosing that again, revised, would do nothing.
  window.addEventListener("pageshow", () => {
    file.value = "";
  });
  file.addEventListener("change", () => file.value && plan.requestSubmit());
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
    }
  });
  document.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) {
      event.preventDefault();
      file.files = event.dataTransfer.files;
      plan.requestSubmit();
    }
  });
}
