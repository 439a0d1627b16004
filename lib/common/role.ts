/** Which end of a connection: the server listens, and the client connects. */
export type Role = "server" | "client";

export function otherRole(role: Role): Role {
  return role === "server" ? "client" : "server";
}
