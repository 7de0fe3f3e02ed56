// The types that many modules use, so that each need not import them. Only the type checker reads this file.

type Proposal = import("./api.js").Proposal;
type Answer = import("./decision.js").Answer;
type Child = import("./dom.js").Child;
type Origin = import("./origin.js").Origin;
