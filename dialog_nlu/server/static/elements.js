// The only way in which the pages make elements. Children that are strings become text, never markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function table(headings, rows) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  return element("table", "", element("thead", "", head), element("tbody", "", ...rows));
}

export function row(className, ...cells) {
  return element("tr", className, ...cells.map((cell) => element("td", "", ...[cell].flat())));
}
