/**
 * @param {number[][]} workshops
 * @return {number}
 */
var mostWorkshops = function (workshops) {
    // From the last to start, backwards.
    workshops.sort().reverse();
    let attended = 0;
    let freeUntil = Infinity;
    for (const [start, end] of workshops) {
        if (end <= freeUntil) {
            attended++;
            freeUntil = start;
        }
    }
    return attended;
};
