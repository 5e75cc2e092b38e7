import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findProgram } from "../support/findProgram.js";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const NOBODY = 65_534;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A server on loopback with a folder of its own. It can be stopped, and started again with its data. */
function serverFor(folder, url, readyLine, launch) {
  let child;
  const database = {
    url,
    async start() {
      child = launch();
      let output = "";
      await new Promise((resolve, reject) => {
        for (const stream of [child.stdout, child.stderr]) {
          stream.on("data", (text) => {
            output += text;
            if (readyLine.test(output)) resolve();
          });
        }
        child.once("exit", () => reject(new Error(output)));
      });
      return database;
    },
    async stop() {
      if (child.exitCode === null && child.kill("SIGINT")) await once(child, "exit");
    },
    async remove() {
      await database.stop();
      rmSync(folder, { recursive: true });
    },
  };
  return database.start();
}

export async function startPostgres() {
  const initdb = findProgram({
    setting: "INITDB_PATH",
    commands: ["initdb"],
    folders: () =>
      existsSync(DEBIAN_POSTGRES)
        ? readdirSync(DEBIAN_POSTGRES).map((version) => join(DEBIAN_POSTGRES, version, "bin"))
        : [],
    debianPackage: "postgresql",
    advice: "Install PostgreSQL",
  });
  const [cwd, port] = [mkdtempSync(join(tmpdir(), "problem-ui-")), await freePort()];
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY };
  if (user) chownSync(cwd, NOBODY, NOBODY);
  const options = { cwd, ...user, env: { ...process.env, LC_ALL: "C" } };
  execFileSync(initdb, ["-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"], options);
  const args = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", ""];
  const launch = () => spawn(join(dirname(initdb), "postgres"), args, options);
  return serverFor(cwd, `postgres://test@127.0.0.1:${port}/postgres`, /ready to accept connections/, launch);
}

export async function startRedis() {
  const program = findProgram({
    setting: "REDIS_PATH",
    commands: ["redis-server"],
    debianPackage: "redis-server",
    advice: "Install Redis",
  });
  const [cwd, port] = [mkdtempSync(join(tmpdir(), "problem-ui-")), await freePort()];
  const launch = () =>
    spawn(program, ["--bind", "127.0.0.1", "--port", String(port), "--appendonly", "yes"], { cwd });
  return serverFor(cwd, `redis://127.0.0.1:${port}`, /Ready to accept connections/, launch);
}
