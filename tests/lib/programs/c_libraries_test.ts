import assert from "node:assert/strict";
import { headerLack, linkOptions } from "../../../lib/programs/build/c_libraries.ts";
import { type Files, projectOf } from "./build_support.ts";

const linked = (files: Files, ...headers: string[]) =>
  linkOptions(projectOf(files), headers).join(" ");

Deno.test("a known header brings its libraries, once each", () => {
  assert.equal(linked({}, "stdio.h", "openssl/sha.h", "boost/asio.hpp"), "-lssl -lcrypto");
  assert.equal(linked({ Makefile: "LIBS = -lncurses" }, "curses.h"), "-lncurses");
});

Deno.test("a library that the project makes for itself is not looked for", () => {
  const Makefile = "libsea.a: sea.o\n\tar rcs $@ $^\nbot: bot.o\n\tgcc -o bot bot.o -lsea -lyaml";
  assert.equal(linked({ Makefile }), "-lyaml");
});

Deno.test("libraries are taken only from a build file's lines about linking", () => {
  for (
    const [file, text, options] of [
      ["src/makefile", "bot:\n\tcc bot.c \\\r\n\t-lyaml", "-lyaml"],
      ["CMakeLists.txt", "target_link_libraries(bot -lyaml)", "-lyaml"],
      ["rules.mk", "LDLIBS+=-lyaml -lm -lpthread -lws2_32", "-lyaml"],
      ["build.sh", "g++ bot.cpp -lyaml && ls -la; nc -lp 3333", "-lyaml"],
      ["build.sh", "gcc bot.c # -lyaml", ""],
      ["notes.txt", "gcc bot.c -lyaml", ""],
    ] as const
  ) assert.equal(linked({ [file]: text }), options, text);
});

Deno.test("a missing header is this machine's lack only if it is a library's", () => {
  const project = projectOf({ "src/game/sea.h": "", Makefile: "LIBS = -lyaml" });
  for (
    const [header, advice] of [
      ["WinSock2.h", /Try it on Windows/],
      ["format", /Install a newer compiler/],
      ["curl/curl.h", /Install libcurl4-openssl-dev/],
      ["gtk/gtk.h", /Install the library that has it/],
      ["yaml.h", /Install the library that has it/],
      ["libyaml.h", /Install the library that has it/],
    ] as const
  ) assert.match(headerLack(header, true, project) ?? "", advice, header);
  for (const header of ["stdoi.h", "sys/sockte.h", "game/ship.h", "../ship.h"]) {
    assert.equal(headerLack(header, true, project), undefined, header);
  }
  assert.equal(headerLack("gtk/gtk.h", false, project), undefined);
});
