/** A tool's JSON schema as the fields of a form. The program wrote it, so it can be anything. */

type Schema = Record<string, unknown>;

export interface Field {
  name: string;
  /** A JSON Schema type, or `any`. */
  type: string;
  required: boolean;
  description: string;
  /** The values that it can take, as JSON, if there are only a few. */
  choices?: string[];
  /** Its default, or else the shape of a list or an object, as JSON. */
  example?: string;
}

const DEEPEST = 4;
const MOST_IN_EXAMPLE = 6;

export function isObject(value: unknown): value is Schema {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const asSchema = (value: unknown): Schema => (isObject(value) ? value : {});

export function fieldsOf(parameters: unknown): Field[] {
  const root = asSchema(parameters);
  const required = Array.isArray(root.required) ? root.required : [];
  return Object.entries(asSchema(root.properties)).map(([name, given]) => {
    const schema = resolved(given, root);
    const type = typeOf(schema);
    const choices = Array.isArray(schema.enum) ? schema.enum : type === "boolean" && [true, false];
    const shape = type === "array" || type === "object" ? sample(schema, root) : undefined;
    return {
      name,
      type,
      required: required.includes(name),
      description: typeof schema.description === "string" ? schema.description : "",
      choices: choices ? choices.map((choice) => JSON.stringify(choice)) : undefined,
      example: JSON.stringify(schema.default ?? shape),
    };
  });
}

/** Follows `$ref`, and reads "this or null", which is how Pydantic writes an optional value. */
function resolved(given: unknown, root: Schema, depth = 0): Schema {
  const { $ref, anyOf, ...own } = asSchema(given);
  const options = Array.isArray(anyOf) ? anyOf.filter((one) => asSchema(one).type !== "null") : [];
  const path = typeof $ref === "string" ? $ref.split("/").slice(1) : undefined;
  const inner = path
    ? path.reduce<unknown>((at, name) => asSchema(at)[name], root)
    : options.length === 1 && options[0];
  return inner && depth < DEEPEST ? { ...resolved(inner, root, depth + 1), ...own } : own;
}

function typeOf({ type }: Schema): string {
  const [only, other] = [type].flat().filter((one) => one !== "null");
  return typeof only === "string" && !other ? only : "any";
}

function sample(given: unknown, root: Schema, depth = 0): unknown {
  const schema = resolved(given, root);
  const type = typeOf(schema);
  if (Array.isArray(schema.enum)) return schema.enum[0];
  if (depth === DEEPEST) return null;
  if (type === "array") return [sample(schema.items, root, depth + 1)];
  if (type === "object") {
    const fields = Object.entries(asSchema(schema.properties)).slice(0, MOST_IN_EXAMPLE);
    return Object.fromEntries(fields.map(([name, one]) => [name, sample(one, root, depth + 1)]));
  }
  if (type === "number" || type === "integer") return 0;
  return type === "boolean" ? false : "";
}
