// @ts-check
/** Reading a form's values, and putting them back. */
import { all, on, one } from "./dom.js";

/** @type {Record<string, {read: (field: Element) => any, write: (field: Element, value: any) => void}>} */
const SORTS = {
  text: {
    read: (field) => one("input, textarea", field).value,
    write: (field, value) => (one("input, textarea", field).value = value),
  },
  number: {
    read: (field) => (one("input", field).value === "" ? null : Number(one("input", field).value)),
    write: (field, value) => (one("input", field).value = value),
  },
  flag: {
    read: (field) => one("input", field).checked,
    write: (field, value) => (one("input", field).checked = value),
  },
  pick: {
    read: (field) => one("select, :checked", field)?.value ?? "",
    write(field, value) {
      for (const input of all("input, option", field)) if (input.value === value) input.checked = input.selected = true;
    },
  },
  picks: {
    read: (field) => all(":checked", field).map((input) => input.value),
    write: (field, value) => all("input", field).forEach((input) => (input.checked = value.includes(input.value))),
  },
  allocation: {
    read: (field) => Object.fromEntries(all("input", field).map((input) => [input.name, Number(input.value)])),
    write: (field, value) => all("input", field).forEach((input) => (input.value = value[input.name] ?? 0)),
  },
};

/** @param {Element} form @returns {Record<string, any>} */
export function valuesOf(form) {
  const fields = all("[data-field]:not([data-when][hidden])", form);
  return Object.fromEntries(
    fields.map((field) => {
      const value = SORTS[field.dataset.sort].read(field);
      return [field.dataset.field, field.classList.contains("as-text") ? String(value ?? "") : value];
    }),
  );
}

/** A confirmation is never put back. @param {Element} form @param {Record<string, any>} values */
export function restore(form, values) {
  for (const field of all("[data-field]:not([data-on-demand], .as-text)", form)) {
    if (field.dataset.field in values) SORTS[field.dataset.sort].write(field, values[field.dataset.field]);
  }
}

/** Show the fields that apply, and the points that are left to spread. @param {Element} form @param {object} given */
export function follow(form, given) {
  /** @type {Record<string, any>} */
  const values = { ...valuesOf(form), ...given };
  for (const field of all("[data-when]", form)) field.hidden = String(values[field.dataset.when]) !== field.dataset.is;
  for (const output of all("output[data-total]", form)) {
    const spread = all("input", output.closest("[data-field]")).reduce((sum, input) => sum + Number(input.value), 0);
    const left = Number(output.dataset.total) - spread;
    output.value = left > 0 ? `${left} left` : left < 0 ? `${-left} too many` : `all ${spread} placed`;
    output.classList.toggle("settled", left === 0);
  }
}

on("click", "[data-step]", (button) => {
  const input = one("input", button.parentElement);
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

/** One more die or point: a second d6 makes 2d6, and not 1d6+1d6. @param {string} dice @param {string} term */
function withOneMore(dice, term) {
  const more = (/** @type {string} */ count) => Number(count || 1) + 1;
  const terms = dice.split("+").map((each) => each.trim()).filter(Boolean);
  const sort = term === "+1" ? "" : term;
  const place = terms.findIndex((each) => new RegExp(`^\\d*${sort}$`).test(each));
  if (place < 0) terms.push(`1${sort}`);
  else terms[place] = more(terms[place].slice(0, terms[place].length - sort.length)) + sort;
  return terms.join("+");
}

on("click", "[data-add]", (button) => {
  const input = one("[name=dice]", button.form);
  input.value = withOneMore(input.value, button.dataset.add);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
