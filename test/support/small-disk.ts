// A real file system that is small enough to fill. It is mounted in a namespace of its own, which needs no privilege.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", tmpdir()]).status === 0;

/** Mounts a disk over `folder`, for commands run through `run`. The test itself sees the disk at `path`. */
export async function smallDisk(home, folder, size = "2m") {
  mkdirSync(folder, { recursive: true });
  const script = 'mount -t tmpfs -o "size=$1" none "$2" && echo mounted && exec cat';
  const holder = spawn("unshare", ["-rm", "sh", "-c", script, "sh", size, folder]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  const path = `/proc/${holder.pid}/root${folder}`;
  const enter = ["-t", holder.pid, "-U", "-m", "--preserve-credentials"];
  const inside = (command, input = "") =>
    spawnSync("nsenter", [...enter, "sh", "-c", 'cd "$0" && exec "$@"', home.project, ...command], {
      env: { ...home.env, PATH: process.env.PATH },
      input: typeof input === "string" ? input : JSON.stringify(input),
      encoding: "utf8",
    });
  const filler = join(path, "filler");
  return {
    path,
    run: (args, input) => inside([process.execPath, join(process.cwd(), "dist/cli.js"), ...args], input),
    fill(bytesLeft = 0) {
      rmSync(filler, { force: true });
      const { bavail, bsize } = statfsSync(path);
      writeFileSync(filler, Buffer.alloc(bavail * bsize - bytesLeft));
    },
    free: () => rmSync(filler),
    makeReadOnly: () => inside(["mount", "-o", "remount,ro", folder]),
  };
}
