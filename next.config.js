/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  // The address that `fixpoint serve` prints. Next would reload pages only at localhost.
  allowedDevOrigins: ['127.0.0.1'],
  // Everything is served over loopback, where compressing costs more than it saves.
  compress: false,
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      // Its build for browsers needs a document, which the worker that colours diffs has not.
      'decode-named-character-reference':
        './node_modules/decode-named-character-reference/index.js',
    },
  },
  // `npm run typecheck` does this; a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
