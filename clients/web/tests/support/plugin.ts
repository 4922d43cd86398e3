// Before the tests: installs the example games as their users would, but into a folder of their own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../../..");

export default function installPlugin(): () => void {
  const target = mkdtempSync(join(tmpdir(), "cardhall-plugin-"));
  const flags = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--disable-pip-version-check"];
  execFileSync("python", [
    "-m",
    "pip",
    "install",
    ...flags,
    "--target",
    target,
    ...["hearts", "classics"].map((example) => join(ROOT, "examples", example)),
  ]);
  process.env.PYTHONPATH = target;
  return () => rmSync(target, { recursive: true });
}
