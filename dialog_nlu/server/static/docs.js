// A reference drawn from the OpenAPI document.
import { element, row, table } from "./elements.js";

const api = await (await fetch("openapi.json")).json();

function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").pop();
    return [Object.assign(element("a", "", name), { href: `#${name}` })];
  }
  if (schema.anyOf) return schema.anyOf.flatMap((choice) => [" | ", ...typeOf(choice)]).slice(1);
  if (schema.items) return ["list of ", ...typeOf(schema.items)];
  if (typeof schema.additionalProperties === "object") return ["object of ", ...typeOf(schema.additionalProperties)];
  return [schema.enum?.join(" | ") ?? schema.type ?? "any"];
}

function fields({ properties, required = [] }) {
  const rows = Object.entries(properties).map(([name, field]) =>
    row("", element("code", "", required.includes(name) ? name : `${name}?`), typeOf(field), field.description),
  );
  return table(["Field", "Type", ""], rows);
}

function curl(path, { properties }) {
  const given = Object.entries(properties).filter(([, field]) => field.examples);
  const body = JSON.stringify(Object.fromEntries(given.map(([name, field]) => [name, field.examples[0]])));
  const token = api.security ? ' -H "Authorization: Bearer $DIALOG_NLU_TOKEN"' : "";
  return element("pre", "", `curl ${new URL(`.${path}`, location)}${token} -d '${body}'`);
}

function operation(path, method, { description, requestBody, responses }) {
  const body = requestBody?.content["application/json"].schema;
  const answers = Object.entries(responses).map(([status, { content = {} }]) =>
    element("p", "faint", status === "default" ? "Otherwise " : `${status} `, ...Object.values(content).flatMap(({ schema }) => typeOf(schema))),
  );
  const title = element("h2", "", element("code", "", `${method.toUpperCase()} ${path}`));
  return element("section", "", title, element("p", "", description), body && fields(body), body && curl(path, body), ...answers);
}

document.querySelector("main").append(
  ...Object.entries(api.paths).flatMap(([path, methods]) => Object.entries(methods).map((entry) => operation(path, ...entry))),
  ...Object.entries(api.components.schemas).map(([name, schema]) =>
    Object.assign(element("section", "", element("h2", "", name), fields(schema)), { id: name }),
  ),
);
