// What a view keeps for when the owner comes back to it with the browser's Back or Forward button.

/** @type {Map<string, any>} by the name that a visit has in the browser's history */
const visits = new Map();

/**
 * Returns the state of this visit to a view, which the view changes in place. A link to the view starts a new visit.
 * @template State
 * @param {State} fresh the state of a new visit
 * @returns {State}
 */
export function visitState(fresh) {
  if (!visits.has(history.state?.visit)) {
    const visit = `${performance.timeOrigin} ${visits.size}`;
    visits.set(visit, fresh);
    history.replaceState({ visit }, "");
  }
  return visits.get(history.state.visit);
}
