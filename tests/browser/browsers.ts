// The system's Chromium and Firefox, or those that $CHROMIUM and $FIREFOX name.
import { execSync } from "node:child_process";

export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    execSync("command -v chromium || command -v chromium-browser || command -v google-chrome").toString().trim(),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    // A name other than localhost makes this machine an insecure origin, as a teacher's laptop is.
    "--host-resolver-rules=MAP classroom.test 127.0.0.1",
  ],
};

export function firefoxPath(): string {
  return process.env.FIREFOX ?? execSync("command -v firefox-esr || command -v firefox").toString().trim();
}
