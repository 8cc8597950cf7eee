// What each thing is drawn in. style.css has some of them too.
export const COLOURS = {
  floor: '#1a2439',
  fog: '#05070c',
  solid: '#5d6e92',
  unexplored: '#2c3142',
  agent: '#4fb0ff',
  alert: '#ff4538',
  lidar: '#4ff0b0',
  bullet: '#fff1c9',
  lamp: '#ffffff',
  wall: '#ff6fd0',
  tower: '#b592ff',
  exposure: '#7a3dff',
  lowWall: '#b5895a',
  smoke: '#c9d2dc',
  pair: '#d8f55a',
};
