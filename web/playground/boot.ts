// The engine takes longer to load than the page does, so its worker starts before the editor's code is read.
import { javascriptRunner } from '../runner/runner.js';
import { pythonRunner } from '../runner/python-runner.js';
import { PYTHON_OPTIONS } from './python-options.js';
import { allTabs } from '../storage.js';
import './theme.js';

const isPython = /\.py\b|lang=python/.test(location.hash || (allTabs.get('opened') ?? ''));
if (isPython) pythonRunner(PYTHON_OPTIONS).warmUp();
else javascriptRunner.warmUp();
void import('./main.js');
