import assert from "node:assert/strict";
import type { Role } from "../../../lib/common/role.ts";
import { argumentForms, rolesIn } from "../../../lib/programs/source_hints.ts";

const formsOf = (role: Role, source: string) =>
  argumentForms(role, source).map((words) => words.join(" "));

Deno.test("a program that reads no arguments is first given none", () => {
  for (
    const source of ['void main(String[] args) { f("client"); }', "int main(void) { void *p; }"]
  ) {
    assert.deepEqual(formsOf("client", source), ["", "{host} {port}"]);
  }
  for (
    const source of [
      "",
      "void main(String a[]) throws IOException, Oops { f(a); }",
      "int main(int n, char **v) { f(v[1]); }",
      "host, port = sys.argv[1:]",
      "const [host, port] = Deno.args;",
      'exec ./bot "$@"',
    ]
  ) assert.equal(formsOf("client", source)[0], "{host} {port}", source);
});

Deno.test("keywords and options come from the source", () => {
  const keywords = 'if sys.argv[1] == "join": pass\nelif sys.argv[1] == "host": pass';
  assert.equal(formsOf("client", keywords)[1], "join {host} {port}");
  assert.equal(formsOf("server", keywords)[0], "host {port}");
  const options = 'argparse("--mode", ["client", "server"], "--ip", "--port")';
  assert.equal(formsOf("client", options)[1], "--mode client --ip {host} --port {port}");
  assert.equal(formsOf("server", options)[0], "--mode server --port {port}");
});

Deno.test("a rarer reading of the source adds forms, and never takes a usual one away", () => {
  const usual = 'sys.argv "mode" "ip" "port" "client" "host" "Server" "server"';
  for (const role of ["client", "server"] as const) {
    for (const rarer of ['print("--" * 20)', '"--" + name', '"Create" "guest"', '"-p"']) {
      const forms = formsOf(role, `${usual} ${rarer}`);
      assert.deepEqual(formsOf(role, usual).filter((form) => !forms.includes(form)), [], rarer);
    }
  }
  assert.ok(formsOf("client", `${usual} a.startswith("--")`).includes("--ip {host} --port {port}"));
});

Deno.test("a role is ruled out only by source that has the other's calls and none of its own", () => {
  const cases: [string, Role[]][] = [
    ["new Socket(host, port)", ["client"]],
    ["socket.create_connection(address)", ["client"]],
    ["new net.Socket(); s.connect(port)", ["client"]],
    ["Socket s = new ServerSocket(3333).accept();", ["server"]],
    ["s = socket.socket(); s.bind(address)", ["server"]],
    ["new ServerSocket(1); new java.net.Socket(h, 1)", ["client", "server"]],
    ["s.bind(address); handle_connection(c); disconnect(); s.isConnected()", ["server"]],
    ['java -jar game.jar "$@"', ["client", "server"]],
  ];
  for (const [source, roles] of cases) assert.deepEqual(rolesIn(source), roles, source);
});
