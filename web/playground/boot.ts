// The engine takes longer to load than the page does, so its worker starts before the editor's code is read.
import { warmUp } from '../runner/runner.js';
import './theme.js';

warmUp();
void import('./main.js');
