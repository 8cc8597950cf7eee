import eslint from '@eslint/js';
import typescript from 'typescript-eslint';

export default typescript.config({ ignores: ['dist'] }, eslint.configs.recommended, {
  files: ['**/*.{ts,mts}'],
  extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    // An iterator is garbage until the engine has optimised its loop.
    '@typescript-eslint/prefer-for-of': 'off',
  },
});
