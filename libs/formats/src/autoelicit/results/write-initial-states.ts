import type { AutoElicitTree } from "./tree.ts";

export async function writeInitialStates(tree: AutoElicitTree): Promise<void> {
  for (const { task, state } of tree.archive.tasks) {
    if (!state) continue;
    const at = ["seed_generation", "initial_states", ...tree.ofTask(task.id)];
    await tree.blob([...at, "initial_screenshot.png"], state.screenshot);
    await tree.blob([...at, "initial_a11y_tree.json"], state.a11yTree);
    await tree.blob([...at, "initial_som_screenshot.png"], state.markedScreenshot);
    await tree.blob([...at, "initial_som_elements.txt"], state.marks);
    await tree.folder.write([...at, "initial_state_description.md"], state.description);
    await tree.json([...at, "metadata.json"], {
      task_id: task.id,
      domain: tree.index.domain(task.id),
      instruction: task.instruction,
      snapshot: task.snapshot,
      config_steps: task.config?.length ?? 0,
      has_screenshot: true,
      has_a11y_tree: state.a11yTree !== null,
      has_som: state.markedScreenshot !== null,
    });
  }
}
