// Follows the source, and calls solution(board). It is valid in a script and in a module.
;(typeof require === "function" ? Promise.resolve(require("fs")) : import("fs")).then((fs) => {
  const result = solution(JSON.parse(fs.readFileSync("gridwright.in", "utf8")));
  fs.writeFileSync("gridwright.out", `${result}\n`);
});
