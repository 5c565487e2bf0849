// Each test file runs our own modules anew, so that it has their hooks, such as `afterAll`, and no other file's state.
import { vi } from "vitest";

vi.resetModules();
