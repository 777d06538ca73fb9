// Runs Khronos's validator on each .glb named. Prints the errors, and exits with 1 if there are any.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

async function main() {
  for (const file of process.argv.slice(2)) {
    const { issues } = await validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
    for (const { code, pointer, message } of issues.messages.filter(({ severity }) => severity === 0).slice(0, 5)) {
      console.log(`${file}: ${code} at ${pointer}: ${message}`);
      process.exitCode = 1;
    }
  }
}

main();
