/** What a value of each SQL type is in the code. JSON is given as its text. */
export interface SqlValues {
  bool: boolean;
  bytea: Buffer;
  int: number;
  json: string;
  text: string;
  timestamptz: Date;
  uuid: string;
}

export type SqlType = keyof SqlValues;

interface Encoding<Value> {
  /** PostgreSQL's number for the type. */
  oid: number;
  sizeOf: (value: Value) => number;
  /** Gives the number of bytes that it wrote. */
  write: (value: Value, into: Buffer, at: number) => number;
}

const HEADER_BYTES = 20;
const LENGTH_BYTES = 4;
const NULL_LENGTH = -1;
const UUID_LENGTH = 36;
/** PostgreSQL counts microseconds from here. */
const EPOCH = Date.UTC(2000, 0);

const AS_TEXT: Omit<Encoding<string>, 'oid'> = {
  sizeOf: (text) => Buffer.byteLength(text),
  write: (text, into, at) => into.write(text, at),
};

const ENCODINGS: { [Type in SqlType]: Encoding<SqlValues[Type]> } = {
  bool: { oid: 16, sizeOf: () => 1, write: (flag, into, at) => into.writeUInt8(Number(flag), at) - at },
  bytea: { oid: 17, sizeOf: (bytes) => bytes.length, write: (bytes, into, at) => bytes.copy(into, at) },
  int: { oid: 23, sizeOf: () => 4, write: (number, into, at) => into.writeInt32BE(number, at) - at },
  json: { oid: 114, ...AS_TEXT },
  text: { oid: 25, ...AS_TEXT },
  timestamptz: {
    oid: 1184,
    sizeOf: () => 8,
    write: (time, into, at) => into.writeBigInt64BE(BigInt(time.getTime() - EPOCH) * 1000n, at) - at,
  },
  uuid: {
    oid: 2950,
    sizeOf: () => 16,
    write: (id, into, at) => (id.length === UUID_LENGTH ? into.write(id.replaceAll('-', ''), at, 'hex') : 0),
  },
};

/** An array parameter in PostgreSQL's binary form, which spares both sides quoting and parsing every value. */
export function binaryArray<Type extends SqlType>(type: Type, values: (SqlValues[Type] | null | undefined)[]): Buffer {
  const { oid, sizeOf, write } = ENCODINGS[type];
  let size = HEADER_BYTES + LENGTH_BYTES * values.length;
  for (const value of values) if (value !== null && value !== undefined) size += sizeOf(value);

  const array = Buffer.allocUnsafe(size);
  const [dimensions, hasNulls, firstIndex] = [1, 1, 1];
  let at = 0;
  for (const field of [dimensions, hasNulls, oid, values.length, firstIndex]) at = array.writeInt32BE(field, at);
  for (const value of values) {
    const length = value === null || value === undefined ? NULL_LENGTH : write(value, array, at + LENGTH_BYTES);
    at = array.writeInt32BE(length, at) + Math.max(length, 0);
  }
  if (at !== size) throw new Error(`A value of a ${type} array is not of that type`);
  return array;
}
