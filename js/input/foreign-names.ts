// The properties that steer Matter.js and Box2D, each under what takes its place in carom.
//
// Names that those engines only store, such as `label` and `userData`, are not here: a write keeps them in carom too.
// Nor are words that a game is likely to want for itself, such as `speed`.

export const FOREIGN_BODY_NAMES = {
  pos: 'position',
  vel: 'velocity linearVelocity',
  angle: 'rotation',
  angularVel: 'angularVelocity angularSpeed',
  'applyForce()': 'force',
  'applyTorque()': 'torque',
  damping: 'frictionAir linearDamping',
  friction: 'frictionStatic',
  mass: 'inverseMass',
  'inertia or fixedRotation': 'inverseInertia motionLocks',
  surfaceSpeed: 'tangentSpeed',
  sensor: 'isSensor',
  bullet: 'isBullet',
  enabled: 'isEnabled',
  sleeping: 'isSleeping isAwake awake',
  canSleep: 'allowSleep enableSleep sleepThreshold',
  'layer, collidesWith and group': 'collisionFilter categoryBits maskBits groupIndex',
  'shapes or scale': 'vertices circleRadius chamfer',
};

export const FOREIGN_JOINT_NAMES = {
  motor: 'enableMotor motorSpeed maxMotorTorque maxMotorForce',
  limits: 'enableLimit lowerAngle upperAngle lowerTranslation upperTranslation minLength maxLength',
  spring: 'enableSpring stiffness angularStiffness damping dampingRatio hertz frequencyHz targetAngle',
  collide: 'collideConnected',
  'world.addJoint() to join other bodies or points': 'bodyA bodyB pointA pointB localAnchorA localAnchorB localAxisA',
};

export const FOREIGN_WORLD_NAMES = {
  gravity: 'gravityScale',
  'the option sleep': 'enableSleeping allowSleep enableSleep',
  'the option subSteps': 'positionIterations velocityIterations constraintIterations subStepCount',
  'timeScale, or the option stepRate': 'timing',
};
