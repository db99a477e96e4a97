/** The queues that LeetCode supplies, with the interface of datastructures-js 6. */
function upsolveQueues() {
  /** @typedef {(a: any, b: any) => number} Compare */

  class Queue {
    /** @param {any[]} items */
    constructor(items = []) {
      this.items = [...items];
      this.first = 0;
    }
    /**
     * @param {any[]} items
     * @param {any} [_order]
     */
    static fromArray(items, _order) {
      return new Queue(items);
    }
    /** @param {any} item */
    enqueue(item) {
      this.items.push(item);
      return this;
    }
    dequeue() {
      return this.isEmpty() ? null : this.items[this.first++];
    }
    /** @param {any} item */
    push(item) {
      return this.enqueue(item);
    }
    pop() {
      return this.dequeue();
    }
    front() {
      return this.isEmpty() ? null : this.items[this.first];
    }
    back() {
      return this.isEmpty() ? null : this.items[this.items.length - 1];
    }
    size() {
      return this.items.length - this.first;
    }
    isEmpty() {
      return this.size() === 0;
    }
    toArray() {
      return this.items.slice(this.first);
    }
    clear() {
      this.items.length = this.first = 0;
    }
  }

  /** A binary heap in `items`. Of two items, the first leaves later if they compare above 0. */
  class Heap extends Queue {
    /**
     * @param {Compare | {compare: Compare}} order
     * @param {any[]} items
     */
    constructor(order, items = []) {
      super();
      this.compare = typeof order === "function" ? order : order.compare;
      for (const item of items) this.enqueue(item);
    }
    /**
     * @param {any[]} items
     * @param {any} order
     */
    static fromArray(items, order) {
      return new this(order, items);
    }
    /** @param {any} item */
    enqueue(item) {
      const heap = this.items;
      let at = heap.length;
      for (; at > 0 && this.compare(heap[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
        heap[at] = heap[(at - 1) >> 1];
      }
      heap[at] = item;
      return this;
    }
    dequeue() {
      const heap = this.items;
      const top = this.front();
      const item = heap.pop();
      let at = 0;
      for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
        if (child + 1 < heap.length && this.compare(heap[child], heap[child + 1]) > 0) child++;
        if (this.compare(item, heap[child]) <= 0) break;
        heap[at] = heap[child];
      }
      if (heap.length > 0) heap[at] = item;
      return top;
    }
    back() {
      return this.toArray().pop() ?? null;
    }
    toArray() {
      return [...this.items].sort(this.compare);
    }
  }

  /** @param {number} sign */
  const ordered = (sign) =>
    class extends Heap {
      /**
       * @param {any} priority A function of an item, or an object with `compare`.
       * @param {any[]} items
       */
      constructor(priority = (/** @type {any} */ item) => item, items = []) {
        /** @type {Compare} */
        const compare = (a, b) =>
          sign * (Number(priority(a) > priority(b)) - Number(priority(a) < priority(b)));
        super(priority.compare ?? compare, items);
      }
    };

  return {
    Queue,
    PriorityQueue: Heap,
    MinPriorityQueue: ordered(1),
    MaxPriorityQueue: ordered(-1),
  };
}
