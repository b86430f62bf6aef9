/** What this browser and this computer can give the engine. */

import { attempt } from "../attempt.ts";
import { Fault } from "./fault.ts";

const GPU_FAILED = "py_agent_device:gpu_failed";
const { deviceMemory = Infinity } = navigator as { deviceMemory?: number };

/** In tokens. The memory for a conversation is set aside when the model loads. */
export const CONTEXT = deviceMemory <= 4 ? 4096 : 8192;

/** Half of the cores are often the second halves of the others, and add nothing. */
export function threads(): number {
  const cores = navigator.hardwareConcurrency;
  return crossOriginIsolated ? Math.min(8, cores, Math.max(2, Math.floor(cores / 2))) : 1;
}

/** A browser with no GPU may still offer one in software, which is slower than the processor. */
export async function hasGpu(): Promise<boolean> {
  if (attempt(() => sessionStorage.getItem(GPU_FAILED))) return false;
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  if (!adapter) return false;
  const { isFallbackAdapter, architecture, description } = adapter.info;
  const isSoftware = /swiftshader|llvmpipe|software|warp/i.test(`${architecture} ${description}`);
  return !isFallbackAdapter && !isSoftware && adapter.features.has("shader-f16");
}

export function avoidGpu(): void {
  attempt(() => sessionStorage.setItem(GPU_FAILED, "yes"));
}

/** The engine is built for two recent parts of WebAssembly: JSPI and 64-bit memory. */
export function requireSupport(): void {
  const memory64 = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 4, 1);
  if ("Suspending" in WebAssembly && WebAssembly.validate(memory64)) return;
  throw new Fault({
    message: "This browser cannot run the device model.",
    next: "Use a current Chrome or Edge, or choose another provider in Settings.",
  });
}
