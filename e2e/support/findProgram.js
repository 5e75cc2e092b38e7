import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function search(commands, folders) {
  const all = [...(process.env.PATH?.split(delimiter) ?? []), ...folders];
  return commands.flatMap((command) => all.map((folder) => join(folder, command))).find(existsSync);
}

/** Looks in the environment variable `setting`, on PATH, in `folders()` and at `downloaded`, then tries apt. */
export function findProgram({ setting, commands, folders = () => [], downloaded, debianPackage, advice }) {
  const found =
    process.env[setting] ||
    search(commands, folders()) ||
    (downloaded && existsSync(downloaded) && downloaded);
  if (found) return found;

  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    console.log(`${commands[0]} was not found, so ${debianPackage} is being installed with apt.`);
    const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
    execFileSync("apt-get", ["update", "-qq"], options);
    execFileSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", debianPackage], options);
  }
  const installed = search(commands, folders());
  if (!installed)
    throw new Error(`${commands[0]} was not found. ${advice}, or set ${setting} to its executable.`);
  return installed;
}
