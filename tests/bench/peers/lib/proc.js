// CPU time and memory of a process and its descendants, from Linux's /proc.
import { readFileSync, readdirSync } from 'node:fs';

const read = (path) => readFileSync(path, 'utf8');
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

export function tree(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    read(`/proc/${pid}/task/${task}/children`).split(' ').filter(Boolean));
  return [pid, ...children.flatMap(tree)];
}

/** User plus system time of every thread, in seconds (USER_HZ is 100). */
export const cpuSeconds = (pid) =>
  sum(tree(pid).flatMap((p) =>
    read(`/proc/${p}/stat`).split(') ').pop().split(' ').slice(11, 13).map(Number))) / 100;

/** The same for the threads that are running now, to the nanosecond, for a process that is nearly idle. */
export const runSeconds = (pid) =>
  sum(tree(pid).flatMap((p) => readdirSync(`/proc/${p}/task`).map((task) =>
    Number(read(`/proc/${p}/task/${task}/schedstat`).split(' ')[0])))) / 1e9;

export const rssMiB = (pid) =>
  sum(tree(pid).map((p) => Number(/VmRSS:\s+(\d+)/.exec(read(`/proc/${p}/status`))[1]))) / 1024;
