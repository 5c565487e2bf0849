export const isSourcePath = (file) => /\.[cm]?[jt]sx?$/.test(file);
