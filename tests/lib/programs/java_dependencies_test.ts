import assert from "node:assert/strict";
import { basename } from "node:path";
import * as fc from "fast-check";
import { InputError } from "../../../lib/common/errors.ts";
import { zipOf } from "../../../lib/common/zip.ts";
import { readClassJars } from "../../../lib/programs/build/class_jars.ts";
import { gradleDependencies } from "../../../lib/programs/build/gradle.ts";
import { dependenciesOf } from "../../../lib/programs/build/java_dependencies.ts";
import { mainClassOf } from "../../../lib/programs/build/manifest.ts";
import { coordinatesOf, localRepositories } from "../../../lib/programs/build/maven.ts";
import { type Files, folderWith } from "./build_support.ts";

function tags(coordinates: string): string {
  const [group, name, version] = coordinates.split(":");
  return `<groupId>${group}</groupId><artifactId>${name}</artifactId>` +
    (version ? `<version>${version}</version>` : "");
}

const uses = (coordinates: string, more = ""): string =>
  `<dependency>${tags(coordinates)}${more}</dependency>`;
const pom = (dependencies: string, more = ""): string =>
  `<project>${more}<dependencies>${dependencies}</dependencies></project>`;
const manages = (dependencies: string): string =>
  `<dependencyManagement><dependencies>${dependencies}</dependencies></dependencyManagement>`;

function resolved(files: Files, maven: Files = {}, gradle: Files = {}) {
  const { jars, missing } = dependenciesOf(
    { folder: folderWith(files), files: Object.keys(files) },
    [
      { folder: folderWith(maven), layout: "maven" },
      { folder: folderWith(gradle), layout: "gradle" },
    ],
  );
  return { jars: jars.map((jar) => basename(jar)), missing: missing.map(coordinatesOf) };
}

Deno.test("a pom brings in what its libraries need, and the nearest version wins", () => {
  const project = pom(
    uses("x.y:a:${a}") + uses("x.y:b:1") + uses("x.y:gone:1") + `<!-- ${uses("x.y:old:1")} -->` +
      uses("x.y:unit:1", "<scope>test</scope>") + uses("org.openjfx:javafx-controls:21"),
    "<properties><a>2.0</a></properties>",
  );
  const repository = {
    "x/y/a/2.0/a-2.0.jar": "jar",
    "x/y/a/2.0/a-2.0.pom": pom(
      uses("x.y:b:2") + uses("x.y:c") + uses("x.y:extra:1", "<optional>true</optional>"),
      `<parent>${tags("x.y:top:1")}</parent>`,
    ),
    "x/y/top/1/top-1.pom": pom("", manages(uses("x.y:list:1", "<scope>import</scope>"))),
    "x/y/list/1/list-1.pom": pom("", manages(uses("x.y:c:3"))),
    "x/y/b/1/b-1.jar": "jar",
    "x/y/b/2/b-2.jar": "jar",
    "x/y/c/3/c-3.jar": "jar",
    "x/y/c/4/c-4.jar": "jar",
    "x/y/gone/2/gone-2.jar": "jar",
  };
  assert.deepEqual(resolved({ "pom.xml": project }, repository), {
    jars: ["a-2.0.jar", "b-1.jar", "c-3.jar"],
    missing: ["x.y:gone:1"],
  });
});

Deno.test("a project's own modules are not libraries, and a pom may be its own parent", () => {
  const files = {
    "pom.xml": pom("", `${tags("me:top:1")}<parent>${tags("me:top:1")}</parent>`),
    "client/pom.xml": pom(uses("me:top:1") + uses("x:a:1"), `<parent>${tags("me:top:1")}</parent>`),
    "broken/pom.xml": "<project><dependencies>",
  };
  assert.deepEqual(resolved(files), { jars: [], missing: ["x:a:1"] });
});

Deno.test("a name with a slash in it finds nothing", () => {
  const { jars } = resolved({ "pom.xml": pom(uses("x:../y/a:1")) }, { "y/a/y/a-1.jar": "jar" });
  assert.deepEqual(jars, []);
});

Deno.test("Gradle's forms are read, and an open version is the newest in its cache", () => {
  const files = {
    "app/build.gradle": `def v = '3'
      dependencies {
        implementation 'x:a:1'
        // implementation 'x:old:1'
        testImplementation 'x:unit:1'
        api("x:b:$v")
        implementation group: 'x', name: 'c', version: '4'
        implementation libs.some.thing
        implementation project(':core')
        runtimeOnly 'x:e:+'
      }`,
    "gradle/libs.versions.toml": 'd = "5"\nsome-thing = { module = "x:d", version.ref = "d" }',
  };
  assert.deepEqual(
    resolved(files, {}, { "x/e/9/f0/e-9.jar": "jar", "x/e/10/0f/e-10.jar": "jar" }),
    {
      jars: ["e-10.jar"],
      missing: ["x:a:1", "x:b:3", "x:c:4", "x:d:5"],
    },
  );
});

Deno.test("any coordinates in a Gradle script are read back, whatever comes after", async () => {
  const word = fc.stringMatching(/^[a-z][a-z0-9.-]{0,10}$/);
  const version = fc.stringMatching(/^\d[0-9a-z.-]{0,8}$/);
  await fc.assert(
    fc.property(fc.record({ group: word, name: word, version }), fc.string(), (artifact, rest) => {
      const script = `implementation "${coordinatesOf(artifact)}"\n${rest}`;
      assert.deepEqual(gradleDependencies(script, rest)[0], { ...artifact });
    }),
    { seed: 1 },
  );
});

Deno.test("Maven's settings may move its repository", () => {
  const settings = "<settings><localRepository>${user.home}/jars</localRepository></settings>";
  const home = folderWith({ ".m2/settings.xml": settings });
  assert.equal(localRepositories(home)[0]!.folder, `${home}/jars`);
});

Deno.test("a class's jars are known by their contents, and a folder with none is refused", () => {
  const { paths, digest } = readClassJars(folderWith({ "a.jar": "1", "more/b.jar": "2", c: "" }));
  assert.deepEqual(paths.map((path) => basename(path)), ["a.jar", "b.jar"]);
  assert.equal(readClassJars(folderWith({ "a.jar": "1", "b.jar": "2" })).digest, digest);
  assert.notEqual(readClassJars(folderWith({ "a.jar": "1", "b.jar": "3" })).digest, digest);
  assert.throws(() => readClassJars(folderWith({ "._a.jar": "" })), /has no jars/);
  assert.throws(() => readClassJars(`${folderWith({})}/none`), InputError);
});

Deno.test("a manifest's main class may run over two lines", async () => {
  const jar = await zipOf({ "META-INF/MANIFEST.MF": "Main-Class: uk.sh\r\n ips.Game\r\n" });
  const folder = folderWith({ "a.jar": jar, "b.jar": "damaged" });
  assert.equal(await mainClassOf(`${folder}/a.jar`), "uk.ships.Game");
  assert.equal(await mainClassOf(`${folder}/b.jar`), undefined);
});
