// As much of Node as the plugins use, for the type checker.
declare module "node:child_process" {
  export function spawnSync(
    program: string, args: string[],
    options: { input: string; encoding: "utf8"; timeout: number; windowsHide: boolean },
  ): { status: number | null; stdout: string; stderr: string; error?: Error };
}

declare module "node:os" {
  export function homedir(): string;
}

declare module "node:url" {
  export function fileURLToPath(url: URL): string;
}

declare module "node:fs" {
  export function existsSync(path: string): boolean;
}
